// The player's character digs, flips switches, scoops, pours and throws. Nothing reaches through a wall.
#include "cell_maker.hpp"
#include "handling.hpp"
#include "kinematics.hpp"
#include "staircase.hpp"

namespace scree {
namespace {

class Hands {
public:
    Hands(const Viewpoint& view, const Input& input)
        : view_(view),
          world_(view.world),
          materials_(view.materials),
          chest_(view.place(view.waist())),
          aim_(Vec::of(input.aim.value_or(view.place({view.actor.facing * 40, view.waist().y})) - chest_)),
          dice_(view.roll(Viewpoint::Question::Gear), 0, Purpose::Actors) {
        if (aim_ == Vec{}) aim_ = Vec::of(view.frame.down);
        way_ = aim_ * (1 / aim_.length());
        const int across = view.in_frame(aim_.cell()).x;
        if (across != 0) view.actor.facing = static_cast<std::int8_t>(sign_of(across));
    }

    // Returns whether there is a switch or a button within reach that way. A switch is flipped only by a
    // fresh press.
    [[nodiscard]] bool work_a_switch(bool is_fresh) const {
        const std::optional<Point> part =
            first_solid_toward(aim_.no_longer_than(18).cell() + (way_ * 2).cell());
        if (!part || !world_.size().contains(*part)) return false;
        const Behaviour behaviour = materials_[world_.material_at(*part)].behaviour;
        if (behaviour != Behaviour::Switch && behaviour != Behaviour::Button) return false;
        if (behaviour == Behaviour::Switch && !is_fresh) return true;
        world_.grid.use(PartPlane);
        const Cells cells = world_.grid.cells();
        const bool was_on = (cells.part(cells.at(*part)) & part_bits::on) != 0;
        if (behaviour == Behaviour::Switch || !was_on) set_patch(*part, !was_on);
        if (is_fresh) world_.events.push_back(Event::of(Cue::Knock, *part));
        return true;
    }

    // Each cell of a short tunnel that can be seen from the chest wears away, the sooner the weaker it is.
    void dig() const {
        constexpr int radius = 5;  // The tunnel is a little taller than the character.
        const std::optional<Point> face = first_solid_toward((way_ * 14).cell());
        const float depth = face ? std::clamp(Vec::of(*face - chest_).length(), 4.F, 12.F) : 5.F;
        const Point shoulder = view_.place(view_.waist() - Point{0, 1});
        const auto is_within = [&](Point at) {
            const Vec apart = Vec::of(at - shoulder);
            const Vec aside = apart - way_ * std::clamp(dot(apart, way_), 3.F, depth);
            return dot(aside, aside) <= radius * (radius + 1);
        };
        // Water takes the force out of a swing.
        const double effort = view_.is_liquid(view_.head()) ? 2.5 : 9;
        std::vector<Point> worn;
        const int reach = static_cast<int>(depth) + radius + 1;
        for (Point step{0, -reach}; step.y <= reach; ++step.y) {
            for (step.x = -reach; step.x <= reach; ++step.x) {
                const Point at = shoulder + step;
                if (!is_within(at) || !world_.size().contains(at) || !is_dug_by(at, effort)) continue;
                const std::optional<Point> first = first_solid_toward(at - chest_);
                // A cell in a corner is hidden from the chest, and would be left as a snag.
                const bool is_at_hand = view_.actor.bounds(view_.frame).grown(1).contains(at);
                if (!first || *first == at || is_at_hand) worn.push_back(at);
            }
        }
        for (const Point at : worn) remove(at);
        if (!view_.is_due(8)) return;
        if (face) world_.events.push_back(Event::of(is_hard(*face) ? Cue::Clang : Cue::Rubble, *face));
        strike_creatures();
    }

    void scoop() const {
        constexpr int most_cells = 6;  // a tick
        const Point middle = aim_.no_longer_than(20).cell();
        // A gas is taken only where there is nothing else.
        for (const bool takes_gas : {false, true}) {
            int taken = 0;
            for (int tries = 0; tries < 48 && taken < most_cells; ++tries) {
                const std::uint64_t roll = dice_.roll({tries, 0});
                const Point spread{static_cast<int>(roll % 11) - 5, static_cast<int>((roll >> 8U) % 11) - 5};
                walk_staircase(chest_, middle + spread, [&](Point at) {
                    if (!world_.size().contains(at) || world_.material_at(at) >= materials_.first_solid())
                        return false;
                    if (world_.material_at(at) < (takes_gas ? 1 : materials_.first_heavy())) return true;
                    taken += keep(at) ? 1 : 0;
                    return false;
                });
            }
            if (taken > 0) return;
        }
    }

    void pour() const {
        constexpr int most_cells = 3;  // a tick
        std::vector<Player::Layer>& flask = world_.player.flask;
        const CellMaker maker(world_);
        for (int turn = 0; turn < most_cells && !flask.empty(); ++turn) {
            Player::Layer& layer = flask.back();
            const std::optional<MaterialId> id = materials_.find(layer.material);
            const std::optional<MaterialId> of = materials_.find(layer.of);
            const std::uint64_t roll = dice_.roll({turn, 1});
            const Point lip = lip_toward(way_ * static_cast<float>(4 + turn));
            if (!id || !of || world_.particles.size() >= most_particles || !world_.size().contains(lip))
                return;
            Cell cell = maker.make({*id, *of}, lip, static_cast<std::uint8_t>(roll));
            cell.energy = materials_.thermals().energy({*id, *of}, layer.celsius, world_.settings().ambient);
            cell.colour = layer.colour;
            const auto jitter = [&](unsigned shift) {
                return static_cast<float>(roll >> shift & 255U) / 1024 - 0.125F;
            };
            const Vec velocity = throw_velocity(2.4F) + Vec{jitter(8), jitter(16)};
            if (*id >= materials_.first_heavy()) {
                world_.particles.push_back(Particle::of(cell, lip, velocity));
            } else if (world_.material_at(lip) == empty_id) {
                world_.grid.use(cell.last_plane());
                world_.grid.cells().put(world_.grid.cells().at(lip), cell);
                push_cell(world_, lip, (velocity * one_cell).cell());
            } else {
                continue;
            }
            world_.present.insert(*id);
            world_.present.insert(*of);
            if (--layer.cells == 0) flask.pop_back();
        }
    }

    void throw_bomb() const {
        int& bombs = world_.player.bombs;
        if (bombs == 0) return;
        if (bombs != Player::endless) --bombs;
        Actor bomb = new_actor(species_id_of(thrown_bomb), view_.place({0, -2}), dice_.roll({}));
        bomb.set_velocity((throw_velocity(3.4F) * unit).cell());
        view_.context.newborn.push_back(bomb);
    }

private:
    // A near aim gives a gentle toss. Speeds are in cells a tick.
    [[nodiscard]] Vec throw_velocity(float fastest) const {
        return way_ * std::min(0.4F + aim_.length() / 20, fastest) +
               Vec::of(view_.actor.velocity()) * (0.5F / unit);
    }

    [[nodiscard]] bool is_in_the_way(Point at) const {
        return !world_.size().contains(at) || view_.habitat.obstacles.contains(world_.material_at(at));
    }
    [[nodiscard]] std::optional<Point> first_solid_toward(Point step) const {
        std::optional<Point> found;
        walk_staircase(chest_, step, [&](Point at) {
            if (is_in_the_way(at)) found = at;
            return !found;
        });
        return found;
    }
    [[nodiscard]] Point lip_toward(Vec step) const {
        Point lip = chest_;
        walk_staircase(chest_, step.cell(), [&](Point at) {
            if (!is_in_the_way(at)) lip = at;
            return lip == at;
        });
        return lip;
    }

    [[nodiscard]] bool is_hard(Point at) const {
        constexpr double hardest = 95;  // The pick takes gold and concrete, but not granite or iron.
        return !world_.size().contains(at) || (world_.material_at(at) >= materials_.first_solid() &&
                                               materials_[world_.material_at(at)].strength > hardest);
    }
    [[nodiscard]] bool is_dug_by(Point at, double effort) const {
        constexpr double strength_of_powder = 12;
        const Material& material = materials_[world_.material_at(at)];
        if (material.state < State::Powder || is_hard(at)) return false;
        const double strength = material.state == State::Powder ? strength_of_powder : material.strength;
        return dice_.roll(at) >> 32U < odds_of(std::min(effort / strength, 1.0));
    }

    void remove(Point at) const {
        world_.note_digging(at);
        world_.grid.cells().put(world_.grid.cells().at(at), blank_cell);
        world_.activity.wake_motion(Rect::of(at));
    }

    void strike_creatures() const {
        for (Actor& other : world_.actors) {
            const Point apart = other.centre(view_.frame) - chest_;
            if (other.is_steered() || (Vec::of(apart) - way_ * 7).length() > 10 || first_solid_toward(apart))
                continue;
            push_actor(other, way_ * 1.5F - Vec::of(view_.frame.down));
            if (other.kind().fuse > 0) continue;
            other.hurt(Actor::full_health / 2);
            other.stun(30);
            world_.events.push_back(Event::of(Cue::Knock, other.feet()));
        }
    }

    void set_patch(Point start, bool on) const {
        constexpr std::size_t most_cells = 4096;
        const Cells cells = world_.grid.cells();
        const auto is_on = [&](Point at) { return (cells.part(cells.at(at)) & part_bits::on) != 0; };
        std::vector<Point> patch;
        const auto flip = [&](Point at) {
            if (!world_.size().contains(at) || world_.material_at(at) != world_.material_at(start) ||
                is_on(at) == on)
                return;
            cells.part(cells.at(patch.emplace_back(at))) ^= part_bits::on;
            world_.activity.wake_motion(Rect::of(at));
        };
        flip(start);
        for (std::size_t next = 0; next < std::min(patch.size(), most_cells); ++next) {
            for (const Point step : straight_steps) flip(patch[next] + step);
        }
    }

    // Moves a cell into the flask, where it shares its heat with the rest of its kind.
    [[nodiscard]] bool keep(Point at) const {
        std::vector<Player::Layer>& flask = world_.player.flask;
        const Cell cell = world_.grid.cells().get(world_.grid.cells().at(at));
        const MaterialId id = cell.bytes[MaterialPlane];
        const bool is_a_flame =
            id < materials_.first_heavy() && materials_.chemistry().tags().flame.contains(id);
        if (is_a_flame || world_.player.cells_in_flask() >= limits::flask) return false;
        Player::Layer taken{
            materials_[id].name, materials_[cell.bytes[OfPlane]].name,
            std::clamp(world_.temperature_at(at), limits::temperature.least, limits::temperature.most),
            cell.colour, 1};
        const auto same = std::ranges::find_if(flask, [&](const Player::Layer& layer) {
            return layer.material == taken.material && layer.of == taken.of;
        });
        if (same != flask.end()) {
            same->celsius += (taken.celsius - same->celsius) / ++same->cells;
        } else if (flask.size() < Player::most_layers) {
            flask.push_back(std::move(taken));
        } else {
            return false;
        }
        remove(at);
        return true;
    }

    const Viewpoint& view_;
    World& world_;
    const MaterialTable& materials_;
    Point chest_;
    Vec aim_;  // from the chest
    Vec way_;
    Dice dice_;
};

}  // namespace

void use_gear(const Viewpoint& view, const Input& input) {
    // Only a throw or a switch uses up a press, so a bomb can be thrown in the middle of digging.
    bool& is_used_up = view.world.player.was_using;
    const bool is_fresh = !std::exchange(is_used_up, input.use && input.gear == Gear::Bomb);
    if (!input.use || !view.exists(view.waist())) return;
    const Hands hands(view, input);
    switch (input.gear) {
        case Gear::Pick: is_used_up = hands.work_a_switch(is_fresh); return is_used_up ? void() : hands.dig();
        case Gear::Scoop: return hands.scoop();
        case Gear::Pour: return hands.pour();
        case Gear::Bomb: return is_fresh ? hands.throw_bomb() : void();
    }
}

}  // namespace scree
