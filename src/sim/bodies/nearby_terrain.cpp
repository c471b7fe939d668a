#include "nearby_terrain.hpp"

namespace scree {
namespace {

constexpr Work work_of_tracing_an_edge = 300;
constexpr Work work_of_passing_an_edge = 5;
constexpr Work work_of_solving_an_edge = 2500;

// Returns the rectangle between the cells nearest the edge's two ends.
Rect cells_along(const Ground::Edge& edge) {
    return Rect::between(edge.from.cell(), edge.to.cell());
}

// An edge has one side, and what is wholly behind it cannot touch it.
bool faces_any_of(const Ground::Edge& edge, Rect cells) {
    const Vec inward = (edge.to - edge.from).turned();
    const Point foremost{inward.x > 0 ? cells.left : cells.right - 1,
                         inward.y > 0 ? cells.top : cells.bottom - 1};
    return dot(Vec::of(foremost) - edge.from, inward) <= 0;
}

}  // namespace

void NearbyTerrain::count_cells(const Body& body) {
    counted_ = body.bounds;
    const std::ptrdiff_t stride = counted_.width() + 1;
    sums_.assign(static_cast<std::size_t>(stride * (counted_.height() + 1)), 0);
    int* row = sums_.data() + stride + 1;
    for (const Member& each : body.members)
        row[(each.at.y - counted_.top) * stride + each.at.x - counted_.left] = 1;
    for (int y = 0; y < counted_.height(); ++y, row += stride) {
        for (int x = 0, sum = 0; x < stride - 1; ++x) {
            sum += row[x];
            row[x] = sum + row[x - stride];
        }
    }
}

bool NearbyTerrain::has_cell_in(Rect area) const {
    area = area.clipped(counted_);
    const auto sum = [&](int x, int y) {
        return sums_[static_cast<std::size_t>((y - counted_.top) * (counted_.width() + 1) + x -
                                              counted_.left)];
    };
    return !area.empty() && sum(area.right, area.bottom) + sum(area.left, area.top) >
                                sum(area.left, area.bottom) + sum(area.right, area.top);
}

Work NearbyTerrain::find(const World& world, Ground& ground, const Body& body, int margin, Work most,
                         std::vector<const Ground::Edge*>& edges) {
    // in cells; bounds this small are a good enough stand-in for the body's shape
    constexpr int small_area = 40 * 40;
    // with a wider margin, the body could go round an edge within the tick
    constexpr int slow_margin = 3;
    edges.clear();
    const Rect range = body.bounds.grown(margin);
    const Rect area = range.clipped(Rect::of(world.size()).grown(1));
    const bool is_large = body.bounds.size().area() > small_area;
    bool is_counted = false;
    Work work = 0;
    any_tile_in(area, [&](Tile tile) {
        if (ground.mask(world, tile) == Ground::Mask{}) return false;
        if (is_large && !std::exchange(is_counted, true)) {
            count_cells(body);
            work += 2 * body.bounds.size().area();
        }
        if (is_large && !has_cell_in(tile.cells().grown(margin + 1))) return false;
        const std::vector<Ground::Edge>& outline = ground.outline(world, tile);
        work += std::ssize(outline) *
                (traced_.insert(&outline).second ? work_of_tracing_an_edge : work_of_passing_an_edge);
        const Vec least = Vec::of(range.first());
        const Vec greatest = Vec::of(range.last());
        for (const Ground::Edge& edge : outline) {
            if (std::max(edge.from.x, edge.to.x) < least.x || std::min(edge.from.x, edge.to.x) > greatest.x ||
                std::max(edge.from.y, edge.to.y) < least.y || std::min(edge.from.y, edge.to.y) > greatest.y ||
                (margin <= slow_margin && !faces_any_of(edge, body.bounds.grown(1))) ||
                (is_large && !has_cell_in(cells_along(edge).grown(margin))))
                continue;
            edges.push_back(&edge);
            work += work_of_solving_an_edge;
        }
        return work > most;
    });
    return work;
}

}  // namespace scree
