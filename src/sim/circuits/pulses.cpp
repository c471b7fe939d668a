#include "board.hpp"
#include "scans.hpp"

namespace scree {
namespace {

// In a liquid or a powder a pulse tires once in this many ticks, and the fourth time it dies. Otherwise a
// splash would start waves that went round in it for ever.
constexpr std::uint64_t tiring_ticks = 16;

int age_in(std::uint8_t byte) {
    return (byte & charge::age_bits) - 1;
}

// A diode takes and gives pulses only along its facing.
bool may_pass(const Board& board, Point from, Point to, Point step) {
    const bool leaves = board.wiring.roles[board.id(from)] == Role::Diode;
    const bool enters = board.wiring.roles[board.id(to)] == Role::Diode;
    if (leaves && enters && board.facing(from) == board.facing(to)) return true;
    return (!leaves || board.facing(from) == step) && (!enters || board.facing(to) == step);
}

bool guards_its_corners(const Board& board, Point at) {
    const Role role = board.role(at);
    return role != Role::None && role != Role::Optional && (role == Role::Diode || !board.conducts(at));
}

}  // namespace

void Pulses::advance(const Board& board, const TileSet& tiles) {
    for (auto& places : fired_) places.clear();
    tiles.for_each_by_rows([&](Tile tile) {
        const auto others = age_resting_wires(board.world, tile, 1 - earliest);
        if (!others) return;
        board.note_charge(tile);
        others->for_each([&](Point at) { age(board, at); });
    });
    for (int moment = 1; moment <= charge::moments_a_tick; ++moment) {
        for (const Point from : fired_at(moment - 2)) spread(board, from, false, moment);
        for (const Point from : fired_at(moment - 3)) spread(board, from, true, moment);
    }
}

void Pulses::age(const Board& board, Point at) {
    const std::uint8_t byte = board.charge(at);
    if (board.wiring.roles[board.id(at)] == Role::Gate) return board.set_charge(at, byte);
    const int age = age_in(byte);
    if (!board.conducts(at) || age < 0 || age + charge::moments_a_tick >= charge::live_for) {
        board.set_charge(at, 0);
        // The air and reactions depend on whether a load is live.
        if (board.conducts(at) && board.role(at) != Role::Wire) board.world.activity.stir(Rect::of(at));
        return;
    }
    if (-age >= earliest) fired_at(-age).push_back(at);
    board.set_charge(at, static_cast<std::uint8_t>(byte + charge::moments_a_tick));
}

void Pulses::spread(const Board& board, Point from, bool corners, int moment) {
    const int tiredness = board.charge(from) / charge::tiredness;
    for (std::size_t way = corners ? 1 : 0; way < facing_steps.size(); way += 2) {
        const Point step = facing_steps[way];
        // Most neighbours are no part of a circuit. The padding makes it safe to ask that first.
        if (board.wiring.roles[board.id(from + step)] < Role::Crossing) continue;
        const Point to = corners ? from + step : board.next(from, step);
        if (!board.has(to)) continue;
        if (!board.conducts(to) || !may_pass(board, from, to, step)) continue;
        if (corners &&
            (guards_its_corners(board, {to.x, from.y}) || guards_its_corners(board, {from.x, to.y})))
            continue;
        const bool tires = board.id(to) < board.world.materials().first_solid() &&
                           board.world.counters.tick % tiring_ticks == 0 && moment <= 3;
        fire(board, to, moment, tiredness + (tires ? 1 : 0));
    }
}

void Pulses::send(const Board& board, Point from, Point step) {
    const Point to = board.next(from, step);
    if (board.conducts(to) && may_pass(board, from, to, step)) start(board, to);
}

void Pulses::fire(const Board& board, Point at, int moment, int tiredness) {
    constexpr int most_tired = 255 / charge::tiredness;
    if (tiredness > most_tired) return;
    // Ages are already those that the tick will end with.
    const int final_age = charge::moments_a_tick - moment;
    const std::uint8_t before = board.charge(at);
    const auto byte = static_cast<std::uint8_t>(tiredness * charge::tiredness + final_age + 1);
    if (before != 0 && age_in(before) - final_age < charge::recovery) {
        if (age_in(before) == final_age) board.charge(at) = std::min(before, byte);
        return;
    }
    board.set_charge(at, byte);
    fired_at(moment).push_back(at);
    if (before != 0) return;
    board.world.wake_for_spark(at);
}

}  // namespace scree
