#pragma once

#include "field.hpp"

// What one cell does in one tick, from its own viewpoint.
namespace scree {

// How far a liquid may run sideways, in cells a tick. Less makes water heap up like syrup.
inline constexpr int liquid_spread = 8;
static_assert(liquid_spread <= reach);

class Mover {
public:
    Mover(const Field& field, Point at)
        : field_(field), at_(at), cell_(field.cells.at(at)), physics_(field.materials.physics(*cell_)) {}

    // The straight fall into empty space.
    void fall() {
        const bool heavy = physics_.state == State::Liquid || physics_.state == State::Powder;
        if (heavy && !field_.marks.has(at_) && material(down) == empty_id) try_move(down);
    }

    // Everything else.
    void flow() {
        if (physics_.state == State::Empty || physics_.state == State::Solid || field_.marks.has(at_)) return;
        const std::uint64_t roll = field_.dice.roll(at_);
        const Point side{(roll & 1U) != 0 ? 1 : -1, 0};  // a fixed side would make piles lean
        if (physics_.state == State::Gas) return drift(side, roll >> 1U);
        if (sink(side, roll >> 1U)) return;
        const bool mingles = (roll >> 8U) % 4 == 0;
        if (physics_.state == State::Liquid && !spread(side, mingles)) spread(side * -1, mingles);
    }

private:
    static constexpr Point down{0, 1};
    static constexpr Point up{0, -1};

    [[nodiscard]] MaterialId material(Point step) const { return cell_[field_.cells.offset(step)]; }
    [[nodiscard]] bool is_open(Point step) const { return material(step) < field_.materials.first_heavy(); }

    [[nodiscard]] bool outweighs(Point step) const {
        const MaterialId other = material(step);
        return other < physics_.lighter_below &&
               (physics_.state != State::Powder || field_.materials.physics(other).state != State::Powder);
    }

    bool sink(Point side, std::uint64_t roll) {
        // A diagonal move needs the side free too, or it would slip through a diagonal wall.
        for (const Point across : {Point{}, side, side * -1}) {
            const Point to = across + down;
            if (!outweighs(to) || (across.x != 0 && !outweighs(across))) continue;
            // Sinking only by chance keeps a falling block from passing through a pool as if through air.
            if (is_open(to) || roll % 8 < 5) {
                if (try_move(to)) return true;
            } else {
                field_.activity.stir(Rect::of(at_));
                return physics_.state == State::Powder;
            }
        }
        return false;
    }

    bool spread(Point side, bool mingles) {
        if (!outweighs(side) || field_.materials.physics(material(side)).state == State::Powder) return false;
        // Liquids that traded places on every tick would never be free to give way to what lies on them.
        if (!mingles && material(side) != empty_id) {
            field_.activity.stir(Rect::of(at_));
            return false;
        }
        Point to = side;
        while (to.x * side.x < liquid_spread && is_open(to) && is_open(to + side) && !is_open(to + down)) {
            to = to + side;
        }
        return try_move(to);
    }

    void drift(Point side, std::uint64_t roll) {
        const auto yields = [&](Point step) { return material(step) == empty_id; };
        const bool heavier_above =
            is_open(up) && field_.materials.physics(material(up)).lighter_below > *cell_;
        if (!heavier_above && !yields(up) && !yields(side) && !yields(side * -1)) return;
        const bool rises = roll % 4 != 0;
        const bool strays = roll / 4 % 2 == 0;
        if (rises && strays && yields(side) && yields(side + up) && try_move(side + up)) return;
        if (rises && (heavier_above || yields(up)) && try_move(up)) return;
        if (!yields(side) || !try_move(side)) field_.activity.stir(Rect::of(at_));
    }

    bool try_move(Point step) {
        const Point to = at_ + step;
        if (field_.marks.has(to)) return false;
        if (material(step) != empty_id) field_.marks.set(at_);
        field_.marks.set(to);
        field_.cells.swap(cell_, cell_ + field_.cells.offset(step));
        field_.activity.stir(Rect::of(at_).joined(Rect::of(to)));
        return true;
    }

    const Field& field_;
    Point at_;
    std::uint8_t* cell_;
    Physics physics_;
};

}  // namespace scree
