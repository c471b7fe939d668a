#include "powder_toy_circuits.hpp"

#include "circuits/partners.hpp"

namespace scree::powder_toy {
namespace {

// A filter's 30 wavelengths run from blue to red. If it has none of its own, its temperature picks five.
int colour_of_filter(const Particle& particle) {
    const std::uint32_t own = particle.ctype & 0x3fffffffU;
    const std::uint32_t waves =
        own != 0 ? own : 0x1fU << std::clamp(static_cast<int>(particle.celsius / 40), 0, 25);
    const std::array counts{std::popcount(waves >> 18U & 0xfffU), std::popcount(waves >> 9U & 0xfffU),
                            std::popcount(waves & 0xfffU)};
    int colour = 0;
    for (std::size_t bit = 0; bit < counts.size(); ++bit)
        colour |= 2 * counts[bit] > std::ranges::max(counts) ? 1 << bit : 0;
    return colour;
}

class CircuitFitter {
public:
    explicit CircuitFitter(WorldBuilder& builder) : builder_(builder), world_(builder.world()) {}

    std::int64_t run() {
        std::vector<Point> crossings;
        std::int64_t gaps = 0;
        bool has_a_source = false;
        for (Point at; at.y < world_.size().height; ++at.y) {
            for (at.x = 0; at.x < world_.size().width; ++at.x) {
                has_a_source = has_a_source ||
                               world_.materials().wiring().sources.contains(world_.material_at(at)) ||
                               role(at) == Role::Link || world_.is_live(at);
                turn(at);
                if (is_junction(at)) crossings.push_back(at);
                if (world_.material_at(at) != empty_id || !(spans(at, {1, 0}) || spans(at, {0, 1}))) continue;
                crossings.push_back(at);
                ++gaps;
            }
        }
        // A metal sieve in a scene without electronics keeps its holes.
        if (!has_a_source) return 0;
        for (const Point at : crossings) builder_.put(at, builder_.materials().substance_of("crossing"), {});
        return gaps;
    }

private:
    [[nodiscard]] Role role(Point at) const {
        return world_.size().contains(at) ? world_.materials().wiring().roles[world_.material_at(at)]
                                          : Role::None;
    }
    [[nodiscard]] Behaviour behaviour(Point at) const {
        return world_.size().contains(at) ? world_.materials()[world_.material_at(at)].behaviour
                                          : Behaviour::None;
    }

    void face(Point at, Point way) {
        world_.grid.use(PartPlane);
        std::uint8_t& part = world_.grid.cells().part(world_.grid.cells().at(at));
        part = with_facing(part, facing_along(way));
    }

    // A ray leaves away from the wire that sparks it, and a delay gives its pulse to n-type silicon.
    void turn(Point at) {
        const Behaviour own = behaviour(at);
        const bool shoots = own == Behaviour::Laser || own == Behaviour::Emitter || own == Behaviour::Copier;
        if (!shoots && own != Behaviour::Delay) return;
        for (const int distance : {1, 2}) {
            for (const Point step : straight_steps) {
                const Point other = at + step * distance;
                if (shoots && distance == 1 &&
                    (role(other) == Role::Wire || role(other) == Role::Link ||
                     behaviour(other) == Behaviour::Battery))
                    return face(at, Point{} - step);
                if (!shoots && behaviour(other) == Behaviour::NType) return face(at, step);
            }
        }
    }

    // Two instant wires of one cell's width pass over each other there.
    [[nodiscard]] bool is_junction(Point at) const {
        const auto is_as_in_a_cross = [&](Point step) {
            return (behaviour(at + step) == Behaviour::InstantWire) == (step.x == 0 || step.y == 0);
        };
        return behaviour(at) == Behaviour::InstantWire && std::ranges::all_of(facing_steps, is_as_in_a_cross);
    }

    // Says whether a spark would jump this empty cell, between two things that are not joined round it.
    [[nodiscard]] bool spans(Point at, Point way) const {
        const auto takes_part = [&](Point cell) {
            const bool is_switched = behaviour(cell) == Behaviour::AirPump;
            return (role(cell) >= Role::Gate || is_switched) && behaviour(cell) != Behaviour::Wireless &&
                   world_.material_at(cell) >= world_.materials().first_solid();
        };
        const Point a = at - way;
        const Point b = at + way;
        const Point aside{way.y, way.x};
        if (!takes_part(a) || !takes_part(b)) return false;
        if (world_.material_at(a) != world_.material_at(b)) return true;
        return behaviour(a) != Behaviour::InstantWire &&
               world_.material_at(at + aside) != world_.material_at(a) &&
               world_.material_at(at - aside) != world_.material_at(a);
    }

    WorldBuilder& builder_;
    World& world_;
};

}  // namespace

void read_part(Behaviour behaviour, const Particle& particle, bool has_old_pipes, Match& match,
               CellDetails& details) {
    constexpr std::uint32_t paused = 0x02000000;
    switch (behaviour) {
        case Behaviour::Wireless:
        case Behaviour::PortalIn:
        case Behaviour::PortalOut:
            // There is a channel for each hundred degrees.
            details.setting = std::clamp(static_cast<int>((particle.celsius + 200) / 100 + 1), 0, 100);
            details.on = true;
            break;
        case Behaviour::InstantWire:
        case Behaviour::Laser: details.on = true; break;
        case Behaviour::AirPump: details.on = !details.on; break;
        case Behaviour::Emitter:
        case Behaviour::Copier: details.setting = std::max(particle.tmp, 1U); break;
        case Behaviour::MaterialSensor: details.setting = particle.tmp2 == 0 ? 2 : particle.tmp2; break;
        case Behaviour::ColourFilter:
            details.setting = colour_of_filter(particle);
            details.on = particle.tmp == 0;
            if (particle.tmp > 1) match.differs("computes with wavelengths there, and only filters here");
            break;
        case Behaviour::Photon:
            if (particle.velocity != Velocity{}) details.facing = facing_toward(particle.velocity);
            details.velocity = {};
            break;
        case Behaviour::Pipe:
            if (const auto band =
                    static_cast<int>(has_old_pipes ? particle.ctype - 2 : (particle.tmp >> 18U & 3U) - 1);
                band >= 0 && band < 3)
                details.band = band;
            details.on = (particle.tmp & paused) != 0;
            if ((has_old_pipes ? particle.tmp & 255U : particle.ctype) != 0)
                match.differs("what was inside it was left out");
            break;
        default: break;
    }
}

std::int64_t fit_circuits(WorldBuilder& builder) {
    return CircuitFitter(builder).run();
}

}  // namespace scree::powder_toy
