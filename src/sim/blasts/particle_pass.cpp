#include "particle_pass.hpp"

#include "bodies/work.hpp"
#include "cell_maker.hpp"
#include "grid/speed.hpp"
#include "staircase.hpp"

namespace scree {
namespace {

class Flight {
public:
    explicit Flight(World& world)
        : world_(world),
          materials_(world.materials()),
          maker_(world),
          dice_(world.dice(Purpose::Particles)) {}

    // Returns false once the particle is no more.
    bool step(Particle& particle, int index) {
        // Air slows everything a little, so that even without gravity a particle comes to rest.
        constexpr float drag = 0.004F;
        constexpr float least_speed = 0.05F;
        const float windage = materials_.physics(particle.substance.id).slow ? 8 * drag : drag;
        const Vec pull = world_.gravity_at(particle.at) * flow_gravity;
        particle.velocity = (particle.velocity * (1 - windage) + pull).no_longer_than(fastest_particle);
        const Point from = particle.at.cell();
        const Vec aim = particle.at + particle.velocity;
        Point reached = from;
        std::optional<Point> struck;
        // For its first ticks, what a blast has thrown ploughs through the powder of the crater's wall.
        const bool ploughs = particle.substance.id >= materials_.first_heavy() && particle.ticks > 0;
        if (ploughs) --particle.ticks;
        walk_staircase(from, aim.cell() - from, [&](Point at) {
            if (!is_passable(at, ploughs)) struck = at;
            if (!struck) reached = at;
            return !struck;
        });
        if (struck && !world_.size().contains(*struck) && world_.settings().edges == Edges::Open)
            return false;
        particle.at = struck ? Vec::of(reached) : aim;
        if (particle.substance.id < materials_.first_heavy()) {
            if (struck) particle.velocity = {};
            return smoulder(particle, dice_.roll({index, 0}));
        }
        if (!struck && (pull != Vec{} || particle.velocity.length() > least_speed)) return true;
        // One that is buried has to search for room, and waits if this tick has seen enough of that.
        if (searches_.left() <= 0 && world_.material_at(reached) >= materials_.first_heavy()) return true;
        land(particle);
        return false;
    }

private:
    // A particle passes the grains that are in flight too, or the first to land would stop all the rest.
    [[nodiscard]] bool is_passable(Point at, bool ploughs) const {
        if (!world_.size().contains(at)) return false;
        const MaterialId id = world_.material_at(at);
        if (id < materials_.first_heavy()) return true;
        if (ploughs && materials_.physics(id).state == State::Powder) return true;
        const Point speed = speed_of(world_.grid.cells(), at);
        return id < materials_.first_solid() && std::abs(speed.x) + std::abs(speed.y) > 2 * one_cell;
    }

    bool smoulder(Particle& cinder, std::uint64_t roll) {
        const Point at = cinder.at.cell();
        if (world_.materials().chemistry().tags().wet.contains(world_.material_at(at))) return false;
        const Point outlet = nearest_room(at, 12).value_or(at);
        if (world_.material_at(outlet) == empty_id && (cinder.velocity != Vec{} || roll % 3 == 0)) {
            Cell gas = maker_.make(cinder.substance, outlet, static_cast<std::uint8_t>(roll >> 8U));
            gas.bytes[ShadePlane] =
                shade_bits::sooted(gas.bytes[ShadePlane], shade_bits::soot_of(cinder.shade));
            gas.bytes[LifePlane] = cinder.life;
            put(outlet, gas);
        }
        return cinder.ticks-- > 1;
    }

    // Returns the first open cell at or above `at`, as far as loose cells lead there.
    [[nodiscard]] std::optional<Point> nearest_room(Point at, int furthest) {
        constexpr Work work_of_a_cell = 6;
        for (int gone = 0; gone <= furthest && world_.size().contains(at);
             ++gone, at = at - world_.frame_at(at).down) {
            const MaterialId id = world_.material_at(at);
            if (id < materials_.first_heavy()) return at;
            searches_.spend(work_of_a_cell);
            // Crumbs that have just landed are no ceiling.
            const bool is_crumb = (world_.grid.row(ShadePlane, at.y)[at.x] & shade_bits::loosened) != 0;
            if (id >= materials_.first_solid() && !is_crumb) break;
        }
        return std::nullopt;
    }

    // Searches breadth first through what is loose.
    [[nodiscard]] std::optional<Point> any_room(Point at) {
        constexpr Work work_of_a_cell = 80;
        constexpr std::size_t most_cells = 96;
        std::vector<Point> seen{at};
        for (std::size_t next = 0; next < seen.size() && seen.size() < most_cells; ++next) {
            searches_.spend(work_of_a_cell);
            for (const Point step : straight_steps) {
                const Point other = seen[next] + step;
                if (!world_.size().contains(other) || world_.material_at(other) >= materials_.first_solid())
                    continue;
                if (world_.material_at(other) < materials_.first_heavy()) return other;
                if (std::ranges::count(seen, other) == 0) seen.push_back(other);
            }
        }
        return std::nullopt;
    }

    // A particle that finds no room at all has been crushed to dust.
    void land(const Particle& particle) {
        constexpr int deepest_burial = 256;
        std::optional<Point> room = nearest_room(particle.at.cell(), deepest_burial);
        if (!room) room = any_room(particle.at.cell());
        if (!room) return;
        put(*room, particle.cell());
        if (particle.substance.id < materials_.first_solid())
            push_cell(world_, *room, (particle.velocity * (one_cell / 2.F)).cell());
        world_.events.push_back({Event::Patter, *room, 1, particle.substance.id});
    }

    void put(Point at, const Cell& cell) const {
        world_.grid.use(cell.last_plane());
        world_.grid.cells().put(world_.grid.cells().at(at), cell);
        world_.present.insert(cell.bytes[MaterialPlane]);
        world_.activity.wake_motion(Rect::of(at));
    }

    World& world_;
    const MaterialTable& materials_;
    CellMaker maker_;
    Dice dice_;
    WorkBudget searches_{4'000'000};
};

}  // namespace

void ParticlePass::run(const Tick& tick) {
    World& world = tick.world;
    if (world.particles.empty()) return;
    Flight flight(world);
    TileSet crossed(world.size());
    int index = 0;
    std::size_t kept = 0;
    for (Particle& particle : world.particles) {
        crossed.insert(Tile::of(particle.at.cell()));
        if (flight.step(particle, index++)) world.particles[kept++] = particle;
    }
    world.particles.resize(kept);
    world.activity.note_work(crossed);
    world.activity.catch_up();
}

}  // namespace scree
