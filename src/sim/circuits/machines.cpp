// Pistons and pumps.
#include "board.hpp"

namespace scree {
namespace {

constexpr int heaviest_load = 160;  // cells in a line

// One line of a piston: the last cell of its body, and the arm beyond that.
struct Lane {
    Point base;
    int arm = 0;
    int load = 0;
};

bool is_immovable(const Board& board, Point at) {
    return !board.has(at) || board.world.body_cells.contains(at) ||
           board.world.materials()[board.id(at)].strength >= limits::strength.most;
}

std::vector<Lane> lanes_of_piston(const Board& board, std::span<const Point> body, Point way) {
    std::vector<Lane> lanes;
    for (const Point at : body) {
        if (board.is_same_machine(at, at + way)) continue;
        Lane& lane = lanes.emplace_back(Lane{at});
        for (Point next = at + way; board.has(next) && board.id(next) == board.id(at) &&
                                    (board.part(next) & part_bits::arm) != 0 && board.facing(next) == way;
             next = next + way)
            ++lane.arm;
    }
    return lanes;
}

// A body moves by itself, and the arm follows when there is room.
void shove(World& world, Point at, Point way) {
    constexpr float pace = 0.7F;  // cells a tick
    Body& body = world.rig[world.rig.tie_at(at).body];
    body.velocity =
        body.velocity + Vec::of(way) * std::max(pace - dot(body.velocity_at(Vec::of(at)), Vec::of(way)), 0.F);
    body.still = 0;
}

// Only if every line can move, so that what is pushed stays in one piece.
void extend(const Board& board, std::vector<Lane> lanes, Point way) {
    for (Lane& lane : lanes) {
        if (lane.arm >= board.dial(lane.base)) return;
        for (Point at = lane.base + way * (lane.arm + 1);
             is_immovable(board, at) || board.id(at) >= board.world.materials().first_heavy();
             at = at + way) {
            if (board.has(at) && board.world.body_cells.contains(at)) return shove(board.world, at, way);
            if (is_immovable(board, at) || board.id(at) == board.id(lane.base) || ++lane.load > heaviest_load)
                return;
        }
    }
    for (const Lane& lane : lanes) {
        const Point tip = lane.base + way * (lane.arm + 1);
        for (Point at = tip + way * lane.load; at != tip; at = at - way) board.world.trade(at, at - way);
        Cell arm;
        arm.bytes[MaterialPlane] = board.id(lane.base);
        arm.bytes[ShadePlane] = 248;
        arm.part = board.part(lane.base) | part_bits::arm;
        board.cells.put(board.cells.at(tip), arm);
        board.world.activity.stir(Rect::of(tip));
    }
}

void retract(const Board& board, const Lane& lane, Point way) {
    if (lane.arm == 0) return;
    Point gap = lane.base + way * lane.arm;
    board.cells.put(board.cells.at(gap), blank_cell);
    board.world.activity.stir(Rect::of(gap));
    if ((board.part(lane.base) & part_bits::on) == 0 || is_immovable(board, gap + way)) return;
    // One material, or it would tear out whatever that has come to rest against.
    const MaterialId held = board.id(gap + way);
    if (held < board.world.materials().first_solid() || held == board.id(lane.base)) return;
    for (int cells = 0; cells < heaviest_load && board.has(gap + way) && board.id(gap + way) == held;
         ++cells, gap = gap + way)
        board.world.trade(gap, gap + way);
}

// The nearest empty cells that the liquid in front of a pump leads to.
std::vector<Point> outlets_for(const Board& board, std::vector<Point> fronts, std::size_t wanted) {
    constexpr std::size_t longest_search = 20'000;  // cells
    const MaterialTable& materials = board.world.materials();
    const auto is_liquid = [&](Point at) { return materials.liquids().contains(board.id(at)); };
    const auto is_fluid = [&](Point at) { return is_liquid(at) || board.id(at) < materials.first_heavy(); };
    std::erase_if(fronts, [&](Point at) { return !board.has(at) || !is_fluid(at); });
    std::vector<Point> outlets;
    board.flood(
        fronts, [&](Point from, Point to) { return is_liquid(from) && is_fluid(to); },
        [&](Point at) {
            if (!is_liquid(at)) outlets.push_back(at);
            return outlets.size() == wanted || fronts.size() > longest_search;
        });
    return outlets;
}

}  // namespace

void run_pistons(const Board& board, std::span<const Point> places) {
    constexpr std::uint64_t ticks_a_cell = 2;
    if (board.world.counters.tick % ticks_a_cell != 0) return;
    for (const auto& body : board.machines_among(places)) {
        const Point first = body.front();
        // Another piston may have moved it since it was found.
        if (board.behaviour(first) != Behaviour::Piston || (board.part(first) & part_bits::arm) != 0 ||
            !std::ranges::all_of(body, [&](Point at) { return board.is_same_machine(first, at); }))
            continue;
        if (board.world.body_cells.contains(first)) continue;  // its arm would be left behind
        const Point way = board.facing(first);
        const std::vector<Lane> lanes = lanes_of_piston(board, body, way);
        if (std::ranges::any_of(body, [&](Point at) { return board.charge(at) != 0; })) {
            extend(board, lanes, way);
        } else {
            for (const Lane& lane : lanes) retract(board, lane, way);
        }
    }
}

void run_pumps(const Board& board, std::span<const Point> places) {
    const Dice dice = board.world.dice(Purpose::Machine);
    for (const auto& body : board.machines_among(places)) {
        const Point way = board.facing(body.front());
        std::vector<Point> intakes;
        std::vector<Point> fronts;
        for (const Point at : body) {
            if (!board.is_same_machine(at, at + way)) fronts.push_back(at + way);
            if (board.has(at - way) && board.world.materials().liquids().contains(board.id(at - way)) &&
                board.has_power(at) && (dice.roll(at) >> 32U) < odds_of(board.dial(at)))
                intakes.push_back(at - way);
        }
        if (intakes.empty()) continue;
        auto intake = intakes.begin();
        for (const Point outlet : outlets_for(board, std::move(fronts), intakes.size()))
            board.world.trade(*intake++, outlet);
    }
}

}  // namespace scree
