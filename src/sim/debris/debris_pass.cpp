#include "debris_pass.hpp"

#include "bodies/membership.hpp"
#include "bodies/work.hpp"

namespace scree {
namespace {

constexpr std::uint64_t ticks_between_looks = 4;

// Says whether the liquid is what the solid sets from, or may be. A crust and ice stay on that.
bool is_own_melt(const MaterialTable& materials, MaterialId liquid, MaterialId solid) {
    const std::optional<Substance>& cooled = materials.thermals()[{liquid}].cooled;
    return materials.thermals().melts().contains(liquid) || (cooled && cooled->id == solid) ||
           materials.chemistry()[liquid].leaves.id == solid;
}

// Counts what lies under a piece, cell by cell.
struct Footing {
    Footing(const World& world, std::span<const Point> cells) {
        const MaterialTable& materials = world.materials();
        const Point down = world.frame().down;
        for (const Point at : cells) {
            const MaterialId below = world.material_at(at + down);
            const State state = materials.physics(below).state;
            if (state == State::Powder) {
                ++powder;
                is_bedded = is_bedded || has_bed(world, at, cells);
            } else if (state == State::Liquid) {
                ++(is_own_melt(materials, below, world.material_at(at)) ? melt : liquid);
            } else if (state != State::Solid) {
                ++open;
            }
        }
    }

    // Powder that the piece itself carries is no bed.
    static bool has_bed(const World& world, Point at, std::span<const Point> cells) {
        const Point down = world.frame().down;
        int depth = 0;
        for (at = at + down;
             world.size().contains(at) && world.materials().bedding().contains(world.material_at(at));
             at = at + down)
            ++depth;
        return depth >= bed_depth && !std::ranges::binary_search(cells, at, comes_before);
    }

    [[nodiscard]] bool bears_a_piece() const {
        const int rest = open + liquid;
        return is_bedded || (powder > 0 && powder >= rest) || 2 * melt > 3 * rest;
    }

    int open = 0;
    int liquid = 0;
    int melt = 0;
    int powder = 0;
    bool is_bedded = false;
};

// A crumb falls without being a body. In a liquid, where a melt sets in countless bits, it may be larger.
bool is_crumb(const World& world, std::span<const Point> cells) {
    constexpr std::size_t most_in_a_liquid = 48;
    if (cells.size() < least_piece || cells.size() > most_in_a_liquid) return cells.size() < least_piece;
    const Footing footing(world, cells);
    return footing.liquid + footing.melt > footing.open;
}

bool can_shift(const World& world, std::span<const Point> cells, Point way, bool sinks) {
    const MaterialTable& materials = world.materials();
    return std::ranges::all_of(cells, [&](Point at) {
        if (std::ranges::count(cells, at + way) > 0) return true;
        if (!world.size().contains(at + way)) return false;
        const MaterialId own = world.material_at(at);
        const MaterialId other = world.material_at(at + way);
        if (other < materials.first_heavy()) return sinks;
        return materials.liquids().contains(other) && !is_own_melt(materials, other, own) &&
               (materials.physics(own).density > materials.physics(other).density) == sinks;
    });
}

// Returns the step by which a crumb sinks, slides or rises through what is around it, if it can.
std::optional<Point> drift_of(const World& world, std::span<const Point> cells) {
    const Frame& frame = world.frame();
    if (can_shift(world, cells, frame.down, true)) return frame.down;
    const int first_side = (cells.front().x + cells.front().y) % 2 == 0 ? 1 : -1;
    for (const int side : {first_side, -first_side}) {
        const Point aside = frame.across * side;
        if (can_shift(world, cells, aside, true) && can_shift(world, cells, aside + frame.down, true))
            return aside + frame.down;
    }
    const Point up = Point{} - frame.down;
    return can_shift(world, cells, up, false) ? std::optional(up) : std::nullopt;
}

// A crumb in a liquid sinks past what it brushes against, or a quenched melt would build a lattice.
bool is_sinking(const World& world, std::span<const Point> cells) {
    if (world.frame().strength == 0 || !is_crumb(world, cells)) return false;
    const auto is_wet = [&](Point at) {
        return std::ranges::any_of(straight_steps, [&](Point step) {
            const MaterialId other = world.material_at(at + step);
            return world.materials().liquids().contains(other) &&
                   !is_own_melt(world.materials(), other, world.material_at(at));
        });
    };
    return std::ranges::any_of(cells, is_wet) && drift_of(world, cells);
}

// A crumb flies as particles through the open, and keeps its material.
void drop_crumb(World& world, std::vector<Point> cells) {
    const Cells grid = world.grid.cells();
    const Footing footing(world, cells);
    if (footing.liquid == 0 && drift_of(world, cells) == world.frame().down &&
        world.particles.size() + cells.size() <= most_particles) {
        for (const Point at : cells) {
            world.particles.push_back(
                Particle::of(grid.get(grid.at(at)), at, Vec::of(world.frame().down) * 0.5F));
            grid.put(grid.at(at), blank_cell);
            world.activity.wake_motion(Rect::of(at));
        }
        return;
    }
    for (int steps = 0; steps < 2; ++steps) {
        const std::optional<Point> way = drift_of(world, cells);
        if (!way) return;
        std::ranges::sort(cells, std::greater{}, [&](Point at) { return at.x * way->x + at.y * way->y; });
        for (Point& at : cells) {
            world.trade(at, at + *way);
            at = at + *way;
        }
    }
}

void fix(World& world, std::span<const Point> cells) {
    for (const Point at : cells) {
        set_loosened(world, at, false);
        world.activity.wake_motion(Rect::of(at));
    }
}

// Small debris that has come to rest is terrain again, or a quarry would soon use up all the bodies. So is
// debris that is on fire, which would otherwise wake with each cell that it lost.
bool may_settle(const World& world, const Body& body) {
    constexpr std::size_t most_cells = 100;
    constexpr int ticks_between_tries = 4;
    constexpr float most_pace = 0.05F;  // cells a tick
    const float pace =
        body.velocity_at(Vec::of(body.bounds.middle())).length() +
        std::abs(body.spin) * static_cast<float>(std::max(body.bounds.width(), body.bounds.height()));
    const auto burns = [&](const Member& each) {
        return world.grid.row(BurnPlane, each.at.y)[each.at.x] != 0;
    };
    return body.still > 0 && body.still % ticks_between_tries == 0 && pace < most_pace &&
           (body.members.size() <= most_cells || std::ranges::any_of(body.members, burns));
}

void settle_rubble(World& world) {
    BodySet& body_set = world.body_set;
    const auto is_terrain = [&](Point at) {
        return world.size().contains(at) && world.materials().rigid().contains(world.material_at(at)) &&
               !world.body_cells.contains(at);
    };
    for (int index = 0; index < body_set.count(); ++index) {
        const Body& body = body_set[index];
        if (!may_settle(world, body)) continue;
        const auto is_debris = [&](const Member& each) {
            return (world.grid.row(ShadePlane, each.at.y)[each.at.x] & shade_bits::loosened) != 0;
        };
        const auto holds_it = [&](const Joint& joint) { return joint.holds(index); };
        if (!std::ranges::all_of(body.members, is_debris) || std::ranges::any_of(body_set.joints, holds_it) ||
            (body_set.mouse_joint && body_set.mouse_joint->grip.body == index))
            continue;
        std::vector<Point> cells;
        for (const Member& each : body.members) cells.push_back(each.at);
        std::ranges::sort(cells, comes_before);
        const Point down = world.frame().down;
        if (!Footing(world, cells).bears_a_piece() &&
            std::ranges::none_of(cells, [&](Point at) { return is_terrain(at + down); }))
            continue;
        const Rect bounds = body.bounds;
        for (const Point at : cells) world.body_cells.erase(at);
        world.activity.wake_motion(bounds);
        drop_released_members(world, bounds);
        --index;
    }
}

}  // namespace

std::vector<DebrisPass::Piece> DebrisPass::find_pieces(const World& world, const TileSet& tiles) {
    std::vector<Piece> pieces;
    const auto loosened = [&](Point first) { return masks_.row_at(world, first).loosened; };
    const auto touches_terrain = [&](RowStretch ledge) {
        Lanes touched = 0;
        for_each_word(ledge,
                      [&](Point first, Lanes cells) { touched |= cells & edge_lanes(world.size(), first); });
        for (int y = ledge.y - 1; y <= ledge.y + 1 && touched == 0; ++y) {
            for_each_word({y, ledge.left - 1, ledge.right + 1}, [&](Point first, Lanes cells) {
                touched |= cells & masks_.row_at(world, first).terrain & ~loosened(first);
            });
        }
        return touched != 0;
    };
    const auto look_at = [&](Point start) {
        const std::size_t begin = flood_.ledges().size();
        flood_.run(start, loosened, [](Point /*first*/, Lanes /*cells*/) { return false; });
        const std::span<RowStretch> ledges = flood_.ledges().subspan(begin);
        Piece piece{cells_of(ledges)};
        piece.is_joined = std::ranges::any_of(ledges, touches_terrain) && !is_sinking(world, piece.cells);
        const bool falls = !piece.is_joined && world.frame().strength != 0 &&
                           (is_crumb(world, piece.cells) ? drift_of(world, piece.cells).has_value()
                                                         : !Footing(world, piece.cells).bears_a_piece());
        if (piece.is_joined || falls) pieces.push_back(std::move(piece));
    };
    tiles.for_each_by_rows([&](Tile tile) {
        if (cells_with_bits(world, tile, ShadePlane, shade_bits::loosened).empty()) return;
        const Rect area = tile.cells_in(world.size());
        for (Point first = area.first(); first.y < area.bottom; ++first.y) {
            for (Lanes rest = 0; (rest = loosened(first) & ~flood_.seen(first)) != 0;)
                look_at({first.x + std::countr_zero(rest), first.y});
        }
    });
    flood_.forget();
    masks_.forget();
    return pieces;
}

void DebrisPass::run(const Tick& tick) {
    constexpr Work work_of_a_body = 15'000;
    constexpr Work work_of_a_cell = 80;
    World& world = tick.world;
    if (!world.settings().debris) return;
    severing_.run(world, Cutter::Nature);
    settle_rubble(world);
    world.activity.catch_up();
    if (world.present.meets(world.materials().rigid())) unchecked_.insert(world.activity.awake());
    if (world.counters.tick % ticks_between_looks != 0 || unchecked_.empty()) return;

    std::vector<Piece> pieces = find_pieces(world, unchecked_);
    unchecked_.clear();
    // The order must not depend on where the search began. The last cells come first, being the lowest.
    std::ranges::sort(pieces, comes_before, [](const Piece& piece) { return Point{} - piece.cells.back(); });
    WorkBudget budget(scaled_to(world.size(), work_limits::collapse));
    for (Piece& piece : pieces) {
        Rect extent = Rect::of(piece.cells.front());
        for (const Point at : piece.cells) extent = extent.joined(Rect::of(at));
        if (!piece.is_joined && is_crumb(world, piece.cells)) {
            drop_crumb(world, std::move(piece.cells));
        } else if (!piece.is_joined && budget.left() == 0) {
            world.activity.keep_awake(piece.cells.front());
        } else if (piece.is_joined || !has_room_for(world, piece.cells.size(), extent.size())) {
            fix(world, piece.cells);
        } else {
            budget.spend(work_of_a_body + work_of_a_cell * std::ssize(piece.cells));
            make_bodies(world, std::move(piece.cells));
        }
    }
}

}  // namespace scree
