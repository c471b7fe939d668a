#include "neighbourhood.hpp"

namespace scree {

bool Neighbourhood::age(Plane plane, double ticks) {
    keep_awake();
    has_quiet_writes_ = true;
    // The gain is random, from 0 to twice the mean, so that cells made together do not end together.
    const auto mean = static_cast<std::uint64_t>(255 * 0x1p16 / std::max(ticks, 1.0));
    const std::uint64_t dice = roll();
    const std::uint64_t gain = ((2 * mean * (dice & 0xffffU) >> 16U) + (dice >> 48U)) >> 16U;
    std::uint8_t& value = *context_.cells.in(plane, cell_);
    if (value + gain > 255) return true;
    value = static_cast<std::uint8_t>(value + gain);
    return false;
}

void Neighbourhood::put(Point step, Cell value, bool is_change) {
    const MaterialId made = value.bytes[MaterialPlane];
    if (std::max(made, id(step)) >= context_.materials.first_solid()) {
        const IdSet& rigid = context_.materials.rigid();
        const bool sets = is_change && !rigid.contains(id()) && !tags().living.contains(made) &&
                          context_.materials[made].behaviour == Behaviour::None;
        value.bytes[ShadePlane] |= context_.world.note_replacement(place(step), made, sets);
        // What grows from a piece that is about to fall goes with it.
        if (rigid.contains(made) && rigid.contains(id()))
            value.bytes[ShadePlane] |= static_cast<std::uint8_t>(byte(ShadePlane) & shade_bits::loosened);
    }
    written_ = true;
    context_.cells.put(cell(step), value);
    context_.marks.set(place(step));
    context_.world.present.insert_shared(made);
    context_.world.activity.wake_motion(Rect::of(place(step)));
}

void Neighbourhood::create(Point step, Substance substance, Colour decoration) {
    Cell made = context_.maker.make(substance, place(step), static_cast<std::uint8_t>(roll()));
    if (substance.id != empty_id) made.colour = decoration;
    put(step, made, false);
}

void Neighbourhood::transform(Point step, Substance substance, double heat) {
    const Material& product = context_.materials[substance.id];
    // A flame is not left as cold as what it came from.
    if (substance.id == empty_id || product.steady) return create(step, substance);
    const Thermal& thermal = context_.materials.thermals()[substance];
    const double celsius = std::clamp(temperature(id(step) == empty_id ? here : step) + heat,
                                      thermal.coolest + room_temperature, thermal.warmest + room_temperature);
    Cell changed =
        context_.maker.make_from(cell(step), substance, place(step), static_cast<std::uint8_t>(roll()));
    // A product that would set at once starts at its own temperature instead.
    if (!thermal.cooled || celsius > thermal.coolest + room_temperature)
        changed.energy = thermal.energy_at(celsius - room_temperature);
    const State before = context_.materials[id(step)].state;
    if (before == State::Gas && product.state == State::Liquid)
        context_.world.air.puff({place(step), 0, swelling});
    put(step, changed, true);
}

void Neighbourhood::set_byte(Plane plane, Point step, int value) {
    *context_.cells.in(plane, cell(step)) = static_cast<std::uint8_t>(value);
    context_.world.activity.wake_reactions(Rect::of(place(step)));
    if (plane != BurnPlane && plane != OfPlane) return;
    written_ = true;
    context_.marks.set(place(step));
}

// The temperature stops at a change of phase, since only conduction brings latent heat.
void Neighbourhood::set_temperature(Point step, double celsius) {
    const Thermal& thermal = context_.materials.thermals()[substance(step)];
    if (id(step) == empty_id || thermal.steady) return;
    const double warmth = std::clamp<double>(celsius - room_temperature, thermal.coolest, thermal.warmest);
    Energy& stored = context_.cells.energy(cell(step));
    if (std::abs(thermal.warmth(stored) - warmth) < 0.5) return;
    written_ = true;
    stored = thermal.energy_at(warmth);
    context_.world.activity.wake_reactions(Rect::of(place(step)));
}

void Neighbourhood::throw_cell(Point step, Point speed) {
    const Frame& frame = *frame_;
    *context_.cells.in(frame.across_plane(), cell(step)) = static_cast<std::uint8_t>(speed.x);
    *context_.cells.in(frame.down_plane(), cell(step)) = static_cast<std::uint8_t>(speed.y * frame.sign());
    context_.world.activity.wake_motion(Rect::of(place(step)));
}

Point Neighbourhood::speed() const {
    const Frame& frame = *frame_;
    return {static_cast<std::int8_t>(byte(frame.across_plane())),
            static_cast<std::int8_t>(byte(frame.down_plane())) * frame.sign()};
}

bool Neighbourhood::can_see(Point step) const {
    for (Point at = step; at != here;) {
        if (!is_open(at)) return false;
        int& longer = std::abs(at.x) > std::abs(at.y) ? at.x : at.y;
        longer += longer < 0 ? 1 : -1;
    }
    return is_empty(step);
}

void Neighbourhood::blast(double pressure) {
    const auto amount = static_cast<int>(pressure * air_unit);
    context_.world.air.puff({at_, amount, amount - amount / 16});
}

void Neighbourhood::blow(Point flow, int share) {
    if (!context_.world.settings().air) return;
    context_.world.air.blow(block_of(at_), flow, share);
    keep_awake();
}

void Neighbourhood::blacken(Point step, int soot) {
    if (soot > shade_bits::soot_of(byte(ShadePlane, step)))
        set_byte(ShadePlane, step, shade_bits::sooted(byte(ShadePlane, step), soot));
}

void Neighbourhood::draw_air_up(int lift) {
    const Frame& frame = *frame_;
    if (!context_.world.settings().air) return;
    const Point flow = frame.tilted({0, -lift * std::min(frame.strength, Frame::unit) / Frame::unit});
    context_.world.air.push(block_of(at_), frame.down, flow.y);
    if (flow.x != 0) context_.world.air.push(block_of(at_), frame.across, flow.x);
}

void Neighbourhood::trade(Point a, Point b) {
    written_ = true;
    context_.cells.swap(cell(a), cell(b));
    for (const Point step : {a, b}) {
        context_.marks.set(place(step));
        context_.world.activity.wake_motion(Rect::of(place(step)));
    }
}

void Neighbourhood::move(Point step) {
    trade(here, step);
    cell_ = cell(step);
    at_ = place(step);
    near_edge_ = true;
}

}  // namespace scree
