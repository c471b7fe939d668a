// A digger keeps one hand on the wall, which takes it through every tunnel and out again. It carries what it
// digs in its `of` plane, and lines the tunnel with its `leaves` material so that the roof holds.
#include <algorithm>

#include "turn.hpp"

namespace scree {
namespace {

// Life holds the heading, as an index into the four sides, and which hand is on the wall.
class Digger {
public:
    explicit Digger(Neighbourhood& site)
        : site_(site),
          lining_(site.nature().leaves.id),
          heading_(site.byte(LifePlane) & 3),
          hand_((site.byte(LifePlane) & 4) != 0 ? 3 : 1) {}

    void take_turn() {
        const auto holds = [&](Point step) { return site_.exists(step) && is_firm(step); };
        const bool is_on_the_floor =
            !site_.exists(Neighbourhood::down) && !site_.is_open(Neighbourhood::down);
        if (site_.has_gravity() && !is_on_the_floor && std::ranges::none_of(Neighbourhood::around, holds))
            return fall();
        if (!site_.happens_by(site_.material().pace)) return;
        const bool is_underground = is_in_a_tunnel();
        const bool is_done = site_.byte(OfPlane) != empty_id ? unload(is_underground) : dig(is_underground);
        if (!is_done) follow_the_wall();
    }

private:
    [[nodiscard]] Point way(int turns) const {
        return Neighbourhood::sides[static_cast<std::size_t>((heading_ + turns) % 4)];
    }
    [[nodiscard]] bool is_firm(Point step) const {
        return !site_.is_open(step) && site_.id(step) != site_.id() &&
               !site_.is(step, site_.materials().liquids());
    }
    [[nodiscard]] bool is_lining(Point step) const {
        return lining_ != empty_id && site_.id(step) == lining_ && site_.exists(step);
    }
    [[nodiscard]] bool is_in_a_tunnel() const {
        if (std::ranges::none_of(Neighbourhood::around, [&](Point step) { return is_lining(step); }))
            return false;
        return (is_firm({-1, 0}) && is_firm({1, 0})) || std::ranges::any_of(std::array{1, 2, 3}, [&](int up) {
                   return site_.exists({0, -up}) && is_firm({0, -up});
               });
    }

    void go(int turns) {
        const Point step = way(turns);
        site_.set_byte(LifePlane, Neighbourhood::here, (heading_ + turns) % 4 | (hand_ == 3 ? 4 : 0));
        if (!site_.is_fresh(step)) site_.move(step);
    }

    void fall() {
        if (!site_.happens_by(site_.is_open(Neighbourhood::down) ? 1 : 0.2) ||
            site_.is_fresh(Neighbourhood::down) || site_.id(Neighbourhood::down) == site_.id())
            return;
        const int side = site_.either_side();
        site_.set_byte(LifePlane, Neighbourhood::here, side > 0 ? 1 : 3 | 4);
        site_.move(Neighbourhood::down);
    }

    void follow_the_wall() {
        if (!site_.exists(way(0)) || site_.roll_below(400) == 0) {
            hand_ = 4 - hand_;
            if (site_.is_open(way(2))) return go(2);
        }
        for (const int turns : {hand_, 0, 4 - hand_, 2}) {
            const Point step = way(turns);
            // Diggers squeeze past each other, and past the spoil that has slid into their shaft.
            const bool is_plug =
                step == Neighbourhood::up && site_.is_loose(step) && site_.is(step, site_.tags().earth);
            if (site_.is_open(step) || is_plug || (site_.exists(step) && site_.id(step) == site_.id()))
                return go(turns);
        }
    }

    bool unload(bool is_underground) {
        const Point behind = way(2);
        const auto is_near_the_mouth = [&](int across) {
            return is_lining({across, 1}) && site_.is_open({across, 0});
        };
        if (is_underground || !site_.is_empty(behind) || site_.roll_below(5) != 0 ||
            std::ranges::any_of(std::array{-4, -3, -2, -1, 0, 1, 2, 3, 4}, is_near_the_mouth))
            return false;
        site_.create(behind, {site_.byte(OfPlane)});
        site_.set_byte(OfPlane, Neighbourhood::here, empty_id);
        site_.set_byte(LifePlane, Neighbourhood::here, (heading_ + 2) % 4 | (hand_ == 3 ? 0 : 4));
        return true;
    }

    // A tunnel must keep its distance from the others, or the earth would be left as specks.
    [[nodiscard]] bool can_dig(Point step) const {
        if (!(site_.is(step, site_.tags().earth) || is_lining(step)) || site_.is_fresh(step)) return false;
        const Point aside{step.y, step.x};
        for (int ahead = 1; ahead <= 4; ++ahead) {
            for (int out = -3; out <= 3; ++out) {
                const Point other = step * ahead + aside * out;
                if (std::abs(out) <= (ahead == 1 ? 1 : 3) && (!site_.exists(other) || !is_firm(other)))
                    return false;
            }
        }
        return true;
    }

    bool dig(bool is_underground) {
        const auto is_blocked = [&](int turns) { return is_firm(way(turns)); };
        const bool is_at_the_end = is_underground && is_blocked(0) && is_blocked(1) && is_blocked(3);
        const int whim = site_.roll_below(10);
        const Point step = !is_underground || whim > 7 ? Neighbourhood::down
                           : is_at_the_end && whim < 6 ? way(0)
                                                       : way(whim % 2 == 0 ? 1 : 3);
        const bool is_spoil =
            is_underground && site_.is_loose(way(0)) && site_.is(way(0), site_.tags().earth);
        const auto has_a_shaft = [&](int across) { return is_lining({across, 1}) || is_lining({across, 2}); };
        const bool wants_to = is_at_the_end ? step != Neighbourhood::up || whim == 0
                              : is_underground
                                  ? site_.roll_below(60) == 0
                                  : site_.roll_below(100) == 0 &&
                                        std::ranges::none_of(std::array{-6, -3, 0, 3, 6}, has_a_shaft);
        if (!is_spoil && !(wants_to && can_dig(step))) return false;
        const Point bite = is_spoil ? way(0) : step;
        // A lining remembers the earth that it was packed from.
        const MaterialId load = is_lining(bite) ? site_.byte(OfPlane, bite) : site_.id(bite);
        site_.create(bite, {});
        site_.set_byte(OfPlane, Neighbourhood::here, load);
        const auto heading = std::ranges::find(Neighbourhood::sides, bite) - Neighbourhood::sides.begin();
        site_.set_byte(LifePlane, Neighbourhood::here, static_cast<int>(heading) | (hand_ == 3 ? 4 : 0));
        site_.move(bite);
        for (const Point next : Neighbourhood::around) {
            if (!is_spoil && lining_ != empty_id && site_.is(next, site_.tags().earth))
                site_.transform(next, {lining_, site_.id(next)});
        }
        return true;
    }

    Neighbourhood& site_;
    MaterialId lining_;
    int heading_;
    int hand_;  // So many quarter turns clockwise lead toward the wall.
};

}  // namespace

template <>
void act<Behaviour::Dig>(Neighbourhood& site) {
    Digger(site).take_turn();
}

}  // namespace scree
