// Valves and filters hand a cell from one face to the other, however thick they are. The cell itself is
// moved, so it keeps its heat, its colour and whatever it is a melt of.
#include "cell_maker.hpp"
#include "machines.hpp"

namespace scree {
namespace {

// This is one straight line through a conduit, taken in one direction.
struct Passage {
    Point first;
    Point last;
    Point way;
    Odds odds = 0;
};

// Gives the part of gravity that pulls that way, from -1 to 1.
double pull_along(const Frame& frame, Point way) {
    return frame.line_of(way) * frame.sign() + frame.place_of(way) * frame.tilt / double{Frame::unit};
}

// A thing goes through only the way that it would go by itself.
Odds odds_of_passing(const Board& board, const Passage& passage) {
    const MaterialTable& materials = board.world.materials();
    const Point from = passage.first - passage.way;
    const Point to = passage.last + passage.way;
    const MaterialId load = board.id(from);
    if (load == empty_id || load >= materials.first_solid() || !board.has(to)) return 0;
    const State state = materials.physics(load).state;
    if (board.id(to) >= (state == State::Gas ? 1 : materials.first_heavy())) return 0;
    const double pull = pull_along(board.world.frame(), passage.way);
    if (!board.wiring.valves.contains(board.id(passage.first)))
        return state == State::Liquid && pull > 0 ? odds_of(pull * board.dial(passage.first)) : 0;
    if (board.charge(passage.first) == 0) return 0;
    const double share = state == State::Gas ? 1 : state == State::Liquid ? std::min(1 + pull, 1.0) : pull;
    return odds_of(std::max(share, 0.0) * materials[board.id(passage.first)].pace);
}

// A filter in a file of engine 5 may hold drops in its `of` plane. They come out at its lower face.
void release_held_drop(const Board& board, const Passage& passage) {
    const Point to = passage.last + passage.way;
    if (!board.has(to) || board.id(to) != empty_id) return;
    for (Point at = passage.last; at != passage.first - passage.way; at = at - passage.way) {
        const MaterialId held = std::exchange(*board.cells.in(OfPlane, board.cells.at(at)), empty_id);
        if (held == empty_id) continue;
        const auto noise = static_cast<std::uint8_t>(board.world.dice(Purpose::Machine).roll(to));
        board.cells.put(board.cells.at(to), CellMaker(board.world).make({held}, to, noise));
        board.world.present.insert(held);
        board.world.activity.stir(Rect::between(at, to));
        return;
    }
}

// Finds the lines along one axis that pass through the places, each once.
std::vector<Passage> lines_through(const Board& board, std::span<const Point> places, Point axis) {
    std::vector<Passage> lines;
    for (const Point start : places) {
        if (board.visited.has(start)) continue;
        const auto end_toward = [&](Point way) {
            Point at = start;
            for (; board.id(at + way) == board.id(start) && board.has(at + way); at = at + way)
                board.visited.set(at + way);
            return at;
        };
        lines.push_back({end_toward(Point{} - axis), end_toward(axis), axis});
    }
    for (const Passage& line : lines) {
        for (Point at = line.first; at != line.last + axis; at = at + axis) board.visited.lanes(at) = 0;
    }
    return lines;
}

}  // namespace

void run_conduits(const Board& board, std::span<const Point> places) {
    if (places.empty()) return;
    std::vector<Passage> open;
    std::vector<Passage> dripping;
    for (const Point axis : {Point{1, 0}, Point{0, 1}}) {
        for (const Passage& line : lines_through(board, places, axis)) {
            for (Passage passage : {line, Passage{line.last, line.first, Point{} - axis}}) {
                passage.odds = odds_of_passing(board, passage);
                if (passage.odds > 0) open.push_back(passage);
                if (passage.way == board.world.frame().down &&
                    !board.wiring.valves.contains(board.id(line.first)))
                    dripping.push_back(passage);
            }
        }
    }
    // The order in which they were found depends on which tiles are awake.
    std::ranges::sort(open, {}, [](const Passage& passage) {
        return std::array{passage.first.y, passage.first.x, passage.way.y, passage.way.x};
    });
    const Dice dice = board.world.dice(Purpose::Machine).turn(3);
    for (const Passage& passage : open) {
        board.world.activity.keep_simmering(passage.first);
        const Point from = passage.first - passage.way;
        const std::uint64_t roll = dice.roll(passage.first * 2 + passage.way) >> 32U;
        // An earlier one may have taken its cell or its room.
        if (roll < passage.odds && roll < odds_of_passing(board, passage))
            board.world.trade(from, passage.last + passage.way);
    }
    for (const Passage& passage : dripping) release_held_drop(board, passage);
}

}  // namespace scree
