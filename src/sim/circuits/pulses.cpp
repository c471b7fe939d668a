#include "pulses.hpp"

#include "conduction.hpp"
#include "scans.hpp"
#include "supply.hpp"

namespace scree {

void Pulses::advance(const Board& board, const TileSet& tiles) {
    for (auto& places : fired_) places.clear();
    started_.clear();
    tiles.for_each_by_rows([&](Tile tile) {
        const auto others = age_resting_wires(board.world, tile, 1 - earliest);
        if (!others) return;
        board.note_charge(tile);
        others->for_each([&](Point at) { age(board, at); });
    });
    for (int moment = 1; moment <= charge::moments_a_tick; ++moment) {
        spread<false>(board, moment);
        spread<true>(board, moment);
    }
}

void Pulses::age(const Board& board, Point at) {
    std::uint8_t& byte = board.charge(at);
    const Role role = board.wiring.roles[board.id(at)];
    if (role == Role::Gate) return;
    const int age = charge::age_in(byte);
    const bool conducts = board.wiring.conducts(board.id(at), board.part(at));
    const bool is_stale = age + charge::moments_a_tick >= charge::live_for;
    if (conducts && is_stale && (byte & charge::held) != 0) return;
    if (!conducts || age < 0 || is_stale) {
        byte = 0;
        // The air and reactions depend on whether a load is live.
        if (conducts && role != Role::Wire) board.world.activity.stir(Rect::of(at));
        return;
    }
    if (-age >= earliest) fired_at(-age).push_back(at);
    byte = static_cast<std::uint8_t>(byte + charge::moments_a_tick);
}

template <bool Corners>
void Pulses::spread(const Board& board, int moment) {
    // Ages are already those that the tick will end with.
    const int final_age = charge::moments_a_tick - moment;
    std::vector<Point>& fired = fired_at(moment);
    for (const Point from : fired_at(moment - charge::moments_for(Corners))) {
        const int sparked = board.charge(from) & charge::sparked;
        const auto byte = static_cast<std::uint8_t>(sparked | (final_age + 1));
        const auto is_recovering = [&](Point to) {
            const std::uint8_t before = board.charge(to);
            const int rested = charge::age_in(before) - final_age;
            // Of two pulses that arrive together, a spark's counts, whichever is looked at first.
            return before != 0 && rested < charge::recovery &&
                   (rested != 0 || (before & charge::sparked) >= sparked);
        };
        for_each_reached<Corners>(board, from, is_recovering, [&](Point to) {
            std::uint8_t& left = board.lease(to);
            if (left == lease::spent && sparked == 0) return;
            if (left == 0) left = lease::used;
            const std::uint8_t before = board.charge(to);
            board.set_charge(to, byte | (before & charge::held));
            if (charge::age_in(before) != final_age) fired.push_back(to);
            if (before == 0) board.world.wake_for_spark(to);
        });
    }
}

void Pulses::start(const Board& board, Point at) {
    if (board.charge(at) == 0) board.world.wake_for_spark(at);
    board.set_charge(at, charge::fresh);
    started_.push_back(at);
}

void Pulses::send(const Board& board, Point from, Point step) {
    const Point to = board.next(from, step);
    if (board.conducts(to) && may_pass(board, from, to, step)) start(board, to);
}

}  // namespace scree
