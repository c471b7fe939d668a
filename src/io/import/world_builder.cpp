#include "world_builder.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include "grid/speed.hpp"

namespace scree {
namespace {

std::uint8_t stored_speed(double cells_a_tick) {
    return static_cast<std::uint8_t>(
        std::lround(std::clamp<double>(cells_a_tick * one_cell, -top_speed, top_speed)));
}

// A setting is out of range only if it misses by more than rounding to a step would change it.
bool is_out_of_range(double setting, const Dial& dial) {
    return setting < dial.least - dial.step || setting > dial.least + dial.step * (dial.steps + 1);
}

}  // namespace

WorldBuilder::WorldBuilder(Size size, const Settings& settings, const LoadOptions& options)
    : world_(limits::checked_world_size(size), std::make_shared<MaterialTable>(options.materials),
             {.seed = options.seed.value_or(0)}, settings),
      maker_(world_),
      dice_(world_.dice(Purpose::Paint)) {
    // What was built in another game counts on solids that stay where they are.
    world_.change({.debris = false});
}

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
        // A part that is latched on needs no power.
        details.wired = element->wired && !details.on;
    }
    ++match.cells;
    note_lost_details(match, details);
    if (details.celsius && match.substance.id != empty_id && world_.settings().heat) {
        constexpr double slight = 10;  // degrees
        holds_heat_ = holds_heat_ || std::abs(*details.celsius - world_.settings().ambient) > slight;
        note_effects_of_heat(match, *details.celsius, details.burning);
    }
    put(at, match.substance, details);
}

void WorldBuilder::note_lost_details(Match& match, const CellDetails& details) const {
    const MaterialId id = match.substance.id;
    if (details.target != nullptr && !takes_target(id)) {
        match.differs("makes another element there, and nothing here");
    } else if (details.target != nullptr && details.target->is_stand_in) {
        match.differs(fmt::format("set to {} there, and to {} here", details.target->label,
                                  materials()[details.target->substance.id].name));
    }
    const std::optional<Dial>& dial = materials().wiring().kinds[id].dial;
    if (details.setting && dial && is_out_of_range(*details.setting, *dial))
        match.differs("its setting is out of range here, and became the nearest in range");
    // Flames count as burning in some games.
    if (details.burning && !materials()[id].burns && materials()[id].state != State::Gas)
        match.differs("on fire there, and does not burn here");
}

void WorldBuilder::note_effects_of_heat(Match& match, double celsius, bool burning) const {
    const Thermals& thermals = materials().thermals();
    Substance after = match.substance;
    Energy energy = thermals.energy(after, celsius, world_.settings().ambient);
    const std::optional<Burning>& burns = materials()[after.id].burns;
    if (thermals.change_phase(after, energy)) {
        match.differs(fmt::format("turns into {} here at its saved temperature", materials()[after.id].name));
    } else if (burns && !burning && celsius >= burns->at) {
        match.differs("catches fire here at its saved temperature");
    }
}

bool WorldBuilder::takes_target(MaterialId part) const {
    return materials().wiring().kinds[part].pours || materials()[part].behaviour == Behaviour::Drain;
}

void WorldBuilder::set_part(Cell& cell, const CellDetails& details) const {
    const PartKind& kind = materials().wiring().kinds[cell.bytes[MaterialPlane]];
    if (details.target != nullptr && takes_target(cell.bytes[MaterialPlane]))
        cell.bytes[OfPlane] = details.target->substance.id;
    if (details.setting && kind.dial && kind.dial->steps > 0)
        kind.dial->write(*details.setting, cell.bytes[LifePlane], cell.part);
    if (details.facing && kind.facings > 0) cell.part = with_facing(cell.part, *details.facing);
    if (details.on && !kind.on_means.empty()) cell.part |= part_bits::on;
    if (details.wired && kind.may_be_wired) cell.part |= part_bits::wired;
}

Sandbox WorldBuilder::finish(const About& about) {
    // Lengths are in code points.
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
