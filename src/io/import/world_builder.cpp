#include "import/world_builder.hpp"

#include <utf8.h>

#include "motion/field.hpp"

namespace scree {
namespace {

std::uint8_t stored_speed(double cells_a_tick) {
    return static_cast<std::uint8_t>(
        std::lround(std::clamp<double>(cells_a_tick * one_cell, -top_speed, top_speed)));
}

}  // namespace

WorldBuilder::WorldBuilder(Size size, const Settings& settings, const LoadOptions& options)
    : world_(limits::checked_world_size(size), std::make_shared<MaterialTable>(options.materials),
             {.seed = options.seed.value_or(0)}, settings),
      maker_(world_),
      dice_(world_.dice(Purpose::Paint)) {}

void WorldBuilder::put(Point at, Substance substance, const CellDetails& details) {
    if (substance.id == empty_id) return;
    Cell cell = maker_.make(substance, at, static_cast<std::uint8_t>(dice_.roll(at)));
    if (details.celsius)
        cell.energy = materials().thermals().energy(substance, *details.celsius, world_.settings().ambient);
    if (details.shade) cell.bytes[ShadePlane] = *details.shade;
    if (details.decoration >> 24U != 0) cell.colour = details.decoration;
    if (details.burning && materials()[substance.id].burns) cell.bytes[BurnPlane] = 1;
    if (substance.id < materials().first_solid() && details.velocity != Velocity{}) {
        cell.bytes[VelocityXPlane] = stored_speed(details.velocity.x);
        cell.bytes[VelocityYPlane] = stored_speed(details.velocity.y);
    }
    set_part(cell, details);

    world_.grid.use(cell.last_plane());
    if (details.charged) world_.grid.use(PartPlane);
    world_.present.insert(substance.id);
    const Cells cells = world_.grid.cells();
    cells.put(cells.at(at), cell);
    if (details.charged) world_.spark(at);
}

void WorldBuilder::put(Point at, Match& match, CellDetails details) {
    if (const Element* element = match.listed) {
        if (element->dial && details.celsius) {
            if (*element->dial > 0) details.setting = *details.celsius * *element->dial;
            details.celsius.reset();
        }
        if (!details.celsius) details.celsius = element->temperature;
        details.wired = element->wired;
    }
    ++match.cells;
    put(at, match.substance, details);
}

void WorldBuilder::set_part(Cell& cell, const CellDetails& details) const {
    const PartKind& kind = materials().wiring().kinds[cell.bytes[MaterialPlane]];
    if (kind.pours && details.pours != empty_id) cell.bytes[OfPlane] = details.pours;
    if (details.setting && kind.dial && kind.dial->steps > 0)
        cell.bytes[LifePlane] = kind.dial->write(*details.setting);
    if (details.facing && kind.facings > 0) cell.part = with_facing(cell.part, *details.facing);
    if (details.on && !kind.on_means.empty()) cell.part |= part_bits::on;
    if (details.wired && kind.may_be_wired) cell.part |= part_bits::wired;
}

Sandbox WorldBuilder::finish(const About& about) {
    // In code points.
    constexpr std::size_t longest_name = 200;
    constexpr std::size_t longest_description = 4000;
    Sandbox sandbox(std::move(world_));
    sandbox.about().title = sound_text(about.title, longest_name);
    sandbox.about().author = sound_text(about.author, longest_name);
    sandbox.about().description = sound_text(about.description, longest_description);
    return sandbox;
}

std::string sound_text(std::string_view text, std::size_t most) {
    constexpr std::size_t longest_code_point = 4;  // bytes
    // The space keeps a last, cut-off code point from being an error.
    std::string valid = utf8::replace_invalid(std::string(text.substr(0, most * longest_code_point)) + ' ');
    valid.pop_back();
    auto end = valid.begin();
    for (; most > 0 && end != valid.end(); --most) utf8::unchecked::next(end);
    return {valid.begin(), end};
}

}  // namespace scree
