#include "board.hpp"

namespace scree {

Machines Board::machines_among(std::span<const Point> places) const {
    return groups_among(places, [&](Point from, Point to) { return is_same_machine(from, to); });
}

}  // namespace scree
