#include "ground.hpp"

#include "grid/scans.hpp"
#include "outline.hpp"

namespace scree {
namespace {

constexpr int border_tiles = 2;

// A face is the side of a solid cell toward `out`. The outline runs along it with the solid on its right.
struct Face {
    Point cell;
    Point out;

    [[nodiscard]] Point along() const { return {-out.y, out.x}; }
    [[nodiscard]] Vec middle() const { return Vec::of(cell) + Vec::of(out) * 0.5F; }
    friend bool operator==(Face, Face) = default;
};

// Traces the terrain's contour through one tile. Positions are relative to the tile's top left.
class Tracer {
public:
    explicit Tracer(const std::array<const Ground::Mask*, 9>& around) : around_(around) {}

    void trace(Point corner, std::vector<Ground::Edge>& edges) {
        for (Point cell; cell.y < tile_height; ++cell.y) {
            const Lanes row = lanes(cell);
            const Lanes inner = lanes(cell - Point{0, 1}) & lanes(cell + Point{0, 1}) & row << 1U & row >> 1U;
            for (Lanes rest = row & ~inner; rest != 0;) {
                cell.x = take_next(rest, true);
                for (const Point out : straight_steps) {
                    if (!is_solid(cell + out) && (followed({cell, out}) >> cell.x & 1U) == 0)
                        add_edges(path_of(faces_through({cell, out})), Vec::of(corner), edges);
                }
            }
            cell.x = 0;
        }
    }

private:
    [[nodiscard]] Lanes lanes(Point cell) const {
        const Tile tile = Tile::of(cell);
        return (*around_[static_cast<std::size_t>(tile.row * 3 + tile.column + 4)])[static_cast<std::size_t>(
            cell.y & (tile_height - 1))];
    }
    [[nodiscard]] bool is_solid(Point cell) const {
        return (lanes(cell) >> (cell.x & (tile_width - 1)) & 1U) != 0;
    }
    static bool is_own(Face face) { return Size{tile_width, tile_height}.contains(face.cell); }
    Lanes& followed(Face face) {
        const auto side = std::ranges::find(straight_steps, face.out) - straight_steps.begin();
        return followed_[static_cast<std::size_t>(side)][static_cast<std::size_t>(face.cell.y)];
    }

    // Cells that touch at a corner are joined, so that a thin diagonal wall is smooth.
    [[nodiscard]] Face next(Face face, int way) const {
        const Point step = face.along() * way;
        if (is_solid(face.cell + step + face.out)) return {face.cell + step + face.out, Point{} - step};
        return is_solid(face.cell + step) ? Face{face.cell + step, face.out} : Face{face.cell, step};
    }

    // Returns the faces of the contour through `any`, from the one before it enters the tile to the second
    // after it leaves. A contour within the tile is followed once round.
    std::vector<Face> faces_through(Face any) {
        Face first = any;
        while (is_own(next(first, -1)) && next(first, -1) != any) first = next(first, -1);
        std::vector<Face> faces{next(first, -1)};
        Face face = first;
        do {
            followed(face) |= Lanes{1} << face.cell.x;
            faces.push_back(face);
            face = next(face, 1);
        } while (is_own(face) && face != first);
        faces.insert(faces.end(), {face, next(face, 1)});
        return faces;
    }

    // Returns a path through true corners and the middle of each single step. It ends where the next tile's
    // begins.
    static std::vector<Vec> path_of(const std::vector<Face>& faces) {
        constexpr int ramp = 5;  // cells to each side of a lone step in a level floor
        const auto count = static_cast<int>(faces.size());
        const auto face = [&](int index) {
            return faces[static_cast<std::size_t>(std::clamp(index, 0, count - 1))];
        };
        const auto turn_after = [&](int index) {
            return cross(Vec::of(face(index).out), Vec::of(face(index + 1).out));
        };
        const auto is_step = [&](int index) { return turn_after(index - 1) * turn_after(index) < 0; };
        const auto ends_ramp = [&](int index, int way) {
            for (int gone = 1 - ramp; gone < 2 * ramp; ++gone) {
                if (face(index + way * gone).out != face(index).out) return false;
            }
            return is_step(index - way * ramp);
        };
        std::vector<Vec> path{face(1).middle()};
        for (int index = 1; index < count - 2; ++index) {
            if (index > 1 && (is_step(index) || ends_ramp(index, 1) || ends_ramp(index, -1)))
                path.push_back(face(index).middle());
            if (turn_after(index) != 0 && !is_step(index) && !is_step(index + 1))
                path.push_back(face(index).middle() + Vec::of(face(index).along()) * 0.5F);
        }
        path.push_back(face(count - 2).middle());
        return simplified(path, 0.4F);
    }

    static void add_edges(const std::vector<Vec>& path, Vec corner, std::vector<Ground::Edge>& edges) {
        for (std::size_t index = 0; index + 1 < path.size(); ++index) {
            const Vec from = path[index];
            const Vec to = path[index + 1];
            if (from == to) continue;
            const Vec before = index > 0 ? path[index - 1] : from * 2 - to;
            const Vec after = index + 2 < path.size() ? path[index + 2] : to * 2 - from;
            edges.push_back({corner + before, corner + from, corner + to, corner + after});
        }
    }

    std::array<const Ground::Mask*, 9> around_;
    std::array<Ground::Mask, straight_steps.size()> followed_{};
};

Ground::Mask read_mask(const World& world, Tile tile) {
    const Rect inside = tile.cells_in(world.size());
    Ground::Mask mask;
    mask.fill(world.settings().edges == Edges::Solid ? ~Lanes{0} : 0);
    if (inside.empty()) return mask;
    const TileCells rigid = cells_among(world, tile, world.materials().rigid());
    for (int y = inside.top; y < inside.bottom; ++y) {
        const auto row = static_cast<std::size_t>(y - inside.top);
        mask[row] = (mask[row] << 1U << (inside.width() - 1)) |
                    (rigid.rows[row] & ~world.body_cells.lanes({inside.left, y}));
    }
    return mask;
}

}  // namespace

Ground::Ground(Size world)
    : tiles_{(world.width - 1) / tile_width + 1 + 2 * border_tiles,
             (world.height - 1) / tile_height + 1 + 2 * border_tiles} {}

Ground::Known& Ground::known(Tile tile) {
    return known_[static_cast<std::size_t>((tile.row + border_tiles) * tiles_.width + tile.column +
                                           border_tiles)];
}

void Ground::catch_up(const World& world) {
    if (std::exchange(edges_, world.settings().edges) != world.settings().edges)
        known_.assign(static_cast<std::size_t>(tiles_.area()), {});
    const auto doubt = [&](Tile tile) { known(tile).mask_is_fresh = false; };
    world.activity.awake().for_each(doubt);
    world.activity.woken().for_each(doubt);
}

const Ground::Mask& Ground::mask(const World& world, Tile tile) {
    Known& here = known(tile);
    if (std::exchange(here.mask_is_fresh, true)) return here.mask;
    const Mask now = read_mask(world, tile);
    if (std::exchange(here.mask, now) == now) return here.mask;
    for (int row = std::max(tile.row - 1, -1); row <= std::min(tile.row + 1, tiles_.height - 4); ++row) {
        for (int column = std::max(tile.column - 1, -1);
             column <= std::min(tile.column + 1, tiles_.width - 4); ++column)
            known({column, row}).outline_is_fresh = false;
    }
    return here.mask;
}

const std::vector<Ground::Edge>& Ground::outline(const World& world, Tile tile) {
    Known& here = known(tile);
    if (mask(world, tile) == Mask{}) {
        here.outline.clear();
        return here.outline;
    }
    std::array<const Mask*, 9> around{};
    for (int index = 0; index < 9; ++index)
        around[static_cast<std::size_t>(index)] =
            &mask(world, {tile.column + index % 3 - 1, tile.row + index / 3 - 1});
    if (!std::exchange(here.outline_is_fresh, true)) {
        here.outline.clear();
        Tracer(around).trace(tile.cells().first(), here.outline);
    }
    return here.outline;
}

}  // namespace scree
