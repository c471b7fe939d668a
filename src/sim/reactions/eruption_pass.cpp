#include "eruption_pass.hpp"

#include "actors/handling.hpp"
#include "cell_maker.hpp"
#include "components/actor_component.hpp"
#include "grid/speed.hpp"
#include "staircase.hpp"

namespace scree {
namespace {

class Erupter {
public:
    explicit Erupter(World& world)
        : world_(world), materials_(world.materials()), cells_(world.grid.cells()), maker_(world) {}

    void run(const Eruption& eruption, Dice dice) {
        const Point at = eruption.at;
        // Bubbles must not use up the room for animals.
        if (eruption.spawns && 2 * world_.actors.size() < limits::actors)
            add_actor(world_, new_actor(*eruption.spawns, at, dice.roll({-1, 0})));
        if (eruption.throws_source) throw_source(at, toss(eruption.speed, dice.roll({-2, 0})));
        for (int count = 0; count < eruption.cells; ++count) {
            const std::uint64_t roll = dice.roll({count, 0});
            Cell cell = maker_.make(eruption.substance, at, static_cast<std::uint8_t>(roll >> 48U));
            const bool is_like_source = world_.material_at(at) == eruption.substance.id;
            if (is_like_source) cell.energy = cells_.energy(cells_.at(at));
            cell.colour = eruption.colour;
            world_.present.insert(eruption.substance.id);
            if (eruption.speed == 0) {
                push_in(cell, at, roll);
            } else {
                scatter(cell, at, toss(eruption.speed, roll));
            }
        }
    }

private:
    // Most of what is tossed goes upward.
    [[nodiscard]] Vec toss(float speed, std::uint64_t roll) const {
        const auto share = [&](unsigned shift) { return static_cast<float>(roll >> shift & 1023U) / 1023; };
        const float angle = (share(0) + share(10) - 1) * (world_.frame().strength == 0 ? full_turn : 1.7F);
        return rotated(Vec::of(world_.frame().down) * -speed, angle) * (0.35F + 0.65F * share(20));
    }

    // For a few ticks a particle ploughs through powder, and so can leave a heap.
    bool launch(const Cell& cell, Point at, Vec velocity) const {
        if (world_.particles.size() >= most_particles) return false;
        world_.particles.emplace_back(Particle::of(cell, at, velocity)).ticks = 4;
        return true;
    }

    void throw_source(Point at, Vec velocity) const {
        const MaterialId id = world_.material_at(at);
        if (id == empty_id || id >= materials_.first_solid()) return;
        if (id < materials_.first_heavy()) return push_cell(world_, at, (velocity * one_cell).cell());
        if (!launch(cells_.get(cells_.at(at)), at, velocity)) return;
        cells_.put(cells_.at(at), blank_cell);
        world_.activity.wake_motion(Rect::of(at));
    }

    // A particle of gas would be a cinder, so a gas starts some way along its path instead.
    void scatter(Cell cell, Point from, Vec velocity) const {
        const MaterialId id = cell.bytes[MaterialPlane];
        if (id >= materials_.first_heavy()) {
            if (id >= materials_.first_solid() && world_.settings().debris)
                cell.bytes[ShadePlane] |= shade_bits::loosened;
            launch(cell, from, velocity);
            return;
        }
        std::optional<Point> room;
        walk_staircase(from, (velocity * 5).cell(), [&](Point at) {
            if (!world_.size().contains(at) || world_.material_at(at) >= materials_.first_solid())
                return false;
            if (world_.material_at(at) == empty_id) room = at;
            return true;
        });
        if (!room) return;
        cells_.put(cells_.at(*room), cell);
        push_cell(world_, *room, (velocity * (one_cell / 2.F)).cell());
        world_.activity.wake_motion(Rect::of(*room));
    }

    // Finds a straight way to open space, through what is loose or is the swelling solid itself.
    bool find_way(Point from, Point by, MaterialId swelling) {
        way_.assign(1, from);
        bool is_open = false;
        walk_staircase(from, by, [&](Point at) {
            if (!world_.size().contains(at)) return false;
            const MaterialId id = world_.material_at(at);
            if (id >= materials_.first_solid() &&
                (!gives_way(id, swelling) || world_.body_cells.contains(at)))
                return false;
            way_.push_back(at);
            // Gas gives up its room, but not the gas that the same reaction has just made.
            is_open = id == empty_id || (id < materials_.first_heavy() &&
                                         swelling >= materials_.first_heavy() && way_.size() > 3);
            return !is_open;
        });
        return is_open;
    }

    // A crust rides up on what swells beneath it.
    [[nodiscard]] bool gives_way(MaterialId solid, MaterialId swelling) const {
        const auto makes_it = [&](const ReactionRule& rule) {
            return rule.becomes && rule.becomes->id == solid;
        };
        const MaterialChemistry& nature = materials_.chemistry()[swelling];
        return solid == swelling || nature.leaves.id == solid || std::ranges::any_of(nature.rules, makes_it);
    }

    // Shoves a line of cells along by one, upward if it can. With no way out, the swelling is only pressure.
    void push_in(const Cell& cell, Point at, std::uint64_t roll) {
        constexpr int furthest = 96;  // cells
        const MaterialId source = world_.material_at(at);
        const MaterialId id = cell.bytes[MaterialPlane];
        const int lean = static_cast<int>(roll % 97) - 48;
        const int side = sign_of(lean) * furthest;
        const Frame& frame = world_.frame();
        if (source >= materials_.first_solid() && (!gives_way(source, id) || world_.body_cells.contains(at)))
            return;
        for (const Point way : {Point{lean, -furthest},
                                {0, -furthest},
                                {side, -furthest / 2},
                                {-side, -furthest / 2},
                                {side, 0},
                                {-side, 0},
                                {lean, furthest}}) {
            if (source != empty_id && !find_way(at, frame.across * way.x + frame.down * way.y, id)) continue;
            for (std::size_t step = source == empty_id ? 0 : way_.size() - 1; step > 0; --step)
                world_.trade(way_[step], way_[step - 1]);
            Cell placed = cell;
            placed.bytes[ShadePlane] |= world_.note_replacement(at, id, true);
            cells_.put(cells_.at(at), placed);
            return world_.activity.wake_motion(Rect::of(at));
        }
        world_.air.puff({at, air_unit / 4, 0});
    }

    World& world_;
    const MaterialTable& materials_;
    const Cells cells_;
    const CellMaker maker_;
    std::vector<Point> way_;
};

}  // namespace

void EruptionPass::run(const Tick& tick) {
    World& world = tick.world;
    std::vector<Eruption> eruptions = world.eruptions.take();
    if (eruptions.empty()) return;
    // One thread has added all of a cell's eruptions, so their own order is fixed.
    std::ranges::stable_sort(eruptions, comes_before, &Eruption::at);
    Erupter erupter(world);
    for (std::uint64_t count = 0; const Eruption& eruption : eruptions)
        erupter.run(eruption, world.dice(Purpose::Eruptions).turn(count++));
    world.activity.catch_up();
}

}  // namespace scree
