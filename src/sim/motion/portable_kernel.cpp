#include "kernels.hpp"
#include "rules.hpp"

namespace scree {
namespace {

void scan_row(const Field& field, StripRow row) {
    const auto [y, left, right] = row;
    for (int x = left; x < right; ++x) {
        const Point at{x, y};
        if (field.activity.is_due(Tile::of(at))) Mover(field, at).fall();
    }
    for (int i = 0; i < right - left; ++i) {
        const Point at{field.rightward ? left + i : right - 1 - i, y};
        if (field.activity.is_due(Tile::of(at))) Mover(field, at).flow();
    }
}

}  // namespace

RowKernel portable_kernel() {
    return scan_row;
}

}  // namespace scree
