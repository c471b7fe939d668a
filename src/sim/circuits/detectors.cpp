// Detectors sense light, a colour, a material or speed.
#include "colour.hpp"
#include "grid/speed.hpp"
#include "machines.hpp"

namespace scree {
namespace {

// Returns the nearest of `colour_words` to the cell's own colour.
int hue_of(const CircuitContext& circuit, Point at) {
    constexpr unsigned darkest = 72;
    const Colour painted = circuit.cells.has(ColourPlane) ? circuit.cells.colour(circuit.cells.at(at)) : 0;
    const Colour colour = painted != 0 ? painted : flat_colour(circuit.world.materials()[circuit.id(at)]);
    const std::array channels{colour >> 16U & 255U, colour >> 8U & 255U, colour & 255U};
    const unsigned brightest = std::ranges::max(channels);
    int hue = 0;
    for (std::size_t bit = 0; bit < channels.size() && brightest >= darkest; ++bit)
        hue |= 4 * channels[bit] >= 3 * brightest ? 1 << bit : 0;
    return hue;
}

bool shines(const CircuitContext& circuit, Point at) {
    const KnownTags& tags = circuit.world.materials().chemistry().tags();
    const Behaviour behaviour = circuit.behaviour(at);
    return tags.glows.contains(circuit.id(at)) || tags.flame.contains(circuit.id(at)) ||
           (behaviour == Behaviour::Lamp && circuit.charge(at) != 0) ||
           (behaviour == Behaviour::HoldingLamp && circuit.is_on(at));
}

// Looks out from one face of a detector, and adds the cells that it looked at to `work`.
bool senses(const CircuitContext& circuit, Point at, Point way, std::int64_t& work) {
    const World& world = circuit.world;
    const Point beside = at + way;
    const double dial = circuit.dial(at);
    const bool is_in_a_body = world.body_cells.contains(beside) && !world.body_cells.contains(at);
    switch (circuit.behaviour(at)) {
        case Behaviour::ColourSensor:
            return (circuit.is_loose(beside) || is_in_a_body) && hue_of(circuit, beside) == dial;
        case Behaviour::SpeedSensor: {
            const int body = is_in_a_body ? world.body_set.point_at(beside).body : no_body;
            return (body == no_body ? velocity_of_cell(world, beside)
                                    : world.body_set[body].velocity_at(Vec::of(beside)))
                       .length() >= dial;
        }
        default: break;
    }
    const bool seeks_light = circuit.behaviour(at) == Behaviour::LightSensor;
    Point seen = beside;
    for (int cells = 0; cells < dial && circuit.has(seen); ++cells, ++work, seen = seen + way) {
        const MaterialId id = circuit.id(seen);
        if (seeks_light ? shines(circuit, seen) : id != empty_id && id == circuit.of(at)) return true;
        if (seeks_light && !circuit.is_open(seen) && !world.materials().chemistry().tags().clear.contains(id))
            break;
    }
    return false;
}

Machines detectors_among(const CircuitContext& circuit, std::span<const Point> places) {
    return circuit.groups_among(places, [&](Point a, Point b) {
        return circuit.id(a) == circuit.id(b) && circuit.of(a) == circuit.of(b) &&
               circuit.dial(a) == circuit.dial(b) && circuit.is_on(a) == circuit.is_on(b);
    });
}

}  // namespace

void shine_on(const CircuitContext& circuit, Point detector, int colour) {
    const Behaviour behaviour = circuit.behaviour(detector);
    if (behaviour == Behaviour::LightSensor ||
        (behaviour == Behaviour::ColourSensor && circuit.dial(detector) == colour))
        circuit.set_bit(detector, part_bits::sensed, true);
}

void run_detectors(const CircuitContext& circuit, std::span<const Point> places) {
    circuit.take_turns(detectors_among(circuit, places), [&](std::span<const Point> detector) {
        std::int64_t work = 0;
        for (const Point at : detector) {
            const auto finds = [&](Point way) {
                return circuit.has(at + way) && circuit.id(at + way) != circuit.id(at) &&
                       senses(circuit, at, way, work);
            };
            if (work < circuit.work_limit() && std::ranges::any_of(straight_steps, finds))
                circuit.set_bit(at, part_bits::sensed, true);
        }
        return work;
    });
}

void report_detections(const CircuitContext& circuit, std::span<const Point> places, Pulses& pulses) {
    const Machines detectors = detectors_among(circuit, places);
    for (std::size_t index = 0; index < detectors.size(); ++index) {
        const std::span<const Point> detector = detectors[index];
        const bool has_sensed = std::ranges::any_of(
            detector, [&](Point at) { return (circuit.part(at) & part_bits::sensed) != 0; });
        for (const Point at : detector) {
            circuit.set_bit(at, part_bits::sensed, false);
            if (has_sensed != circuit.is_on(at)) pulses.start(circuit, at);
        }
    }
}

}  // namespace scree
