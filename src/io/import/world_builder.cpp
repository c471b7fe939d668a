#include "world_builder.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include "actors/handling.hpp"
#include "behaviour_table.hpp"
#include "grid/speed.hpp"
#include "table_fitting.hpp"

namespace scree {
namespace {

// A setting is out of range only if it misses by more than rounding to a step would change it.
bool is_out_of_range(double setting, const Dial& dial) {
    return setting < dial.least - dial.step || setting > dial.least + dial.step * (dial.steps + 1);
}

}  // namespace

WorldBuilder::WorldBuilder(Size size, const Settings& settings, const LoadOptions& options)
    : world_(limits::checked_world_size(size), std::make_shared<MaterialTable>(options.materials),
             {.seed = options.seed.value_or(0)}, settings),
      dice_(world_.dice(Purpose::Paint)) {
    // What was built in another game counts on solids that stay where they are.
    world_.change({.debris = false});
}

std::optional<Substance> WorldBuilder::admit(ListedSubstance listed, const CellDetails& details) {
    const Entry target = details.target != nullptr ? details.target->substance.id : Entry{0};
    const auto is_present = [&](Entry entry) {
        const MaterialId id = world_.materials().id_for(entry);
        return entry == 0 || (id != empty_id && world_.present.contains(id));
    };
    if (const std::array entries{listed.id, listed.of, target}; !std::ranges::all_of(entries, is_present)) {
        if (!fit_table(world_, EntrySet().set(listed.id).set(listed.of).set(target))) return std::nullopt;
        for (const Entry entry : entries) world_.present.insert(world_.materials().id_for(entry));
    }
    return Substance{world_.materials().id_for(listed.id), world_.materials().id_for(listed.of)};
}

bool WorldBuilder::put(Point at, ListedSubstance listed, const CellDetails& details) {
    if (listed.id == 0) return true;
    const std::optional<Substance> admitted = admit(listed, details);
    if (!admitted) return false;
    const Substance substance = *admitted;
    const MaterialTable& table = world_.materials();
    Cell cell = CellMaker(world_).make(substance, at, static_cast<std::uint8_t>(dice_.roll(at)));
    if (details.celsius)
        cell.energy = table.thermals().energy(substance, *details.celsius, world_.settings().ambient);
    if (details.shade) cell.bytes[ShadePlane] = *details.shade;
    if (details.decoration >> 24U != 0) cell.colour = details.decoration;
    if (details.burning && table[substance.id].burns) cell.bytes[BurnPlane] = 1;
    if (substance.id < table.first_solid() && details.velocity != Velocity{}) {
        cell.bytes[VelocityXPlane] = stored_speed(details.velocity.x);
        cell.bytes[VelocityYPlane] = stored_speed(details.velocity.y);
    }
    set_part(cell, details);

    world_.grid.use(cell.last_plane());
    if (details.charged) world_.grid.use(PartPlane);
    const Cells cells = world_.grid.cells();
    cells.put(cells.at(at), cell);
    if (details.charged) world_.spark(at);
    if (details.band && table[substance.id].behaviour == Behaviour::Pipe)
        bands_[{at.x, at.y}] = *details.band;
    return true;
}

void WorldBuilder::put(Point at, Match& match, CellDetails details) {
    if (const Element* element = match.listed) {
        if (!element->actor.empty()) spawn_actor(world_, species_id_of(element->actor), at);
        if (element->dial && details.celsius) {
            if (*element->dial > 0 && !details.setting) details.setting = *details.celsius * *element->dial;
            details.celsius.reset();
        }
        if (!details.celsius) details.celsius = element->temperature;
        // A part that is latched on needs no power.
        details.wired = element->wired && !(details.on && element->latched);
    }
    ++match.cells;
    if (!put(at, match.substance, details))
        return match.differs(
            fmt::format("left out, since a world holds {} materials at once", limits::materials));
    note_lost_details(match, details);
    if (details.celsius && match.substance.id != empty_id && world_.settings().heat) {
        constexpr double slight = 10;  // degrees
        holds_heat_ = holds_heat_ || std::abs(*details.celsius - world_.settings().ambient) > slight;
        note_effects_of_heat(match, *admit(match.substance, {}), *details.celsius, details.burning);
    }
}

void WorldBuilder::note_lost_details(Match& match, const CellDetails& details) const {
    const Entry id = match.substance.id;
    if (match.listed != nullptr && !match.listed->actor.empty()) return;
    if (details.target != nullptr && !takes_target(id)) {
        match.differs("makes another element there, and nothing here");
    } else if (details.target != nullptr && details.target->is_stand_in) {
        match.differs(fmt::format("set to {} there, and to {} here", details.target->label,
                                  materials()[details.target->substance.id].name));
    }
    const std::optional<Dial> dial = part_kind_of(materials()[id]).dial;
    if (details.setting && dial && is_out_of_range(*details.setting, *dial))
        match.differs("its setting is out of range here, and became the nearest in range");
    // Flames count as burning in some games.
    if (details.burning && !materials()[id].burns && materials()[id].state != State::Gas)
        match.differs("on fire there, and does not burn here");
}

void WorldBuilder::note_effects_of_heat(Match& match, Substance substance, double celsius,
                                        bool burning) const {
    const Thermals& thermals = world_.materials().thermals();
    Substance after = substance;
    Energy energy = thermals.energy(after, celsius, world_.settings().ambient);
    const std::optional<Burning>& burns = world_.materials()[after.id].burns;
    if (thermals.change_phase(after, energy)) {
        match.differs(
            fmt::format("turns into {} here at its saved temperature", world_.materials()[after.id].name));
    } else if (burns && !burning && celsius >= burns->at) {
        match.differs("catches fire here at its saved temperature");
    }
}

bool WorldBuilder::takes_target(Entry part) const {
    return describe(materials()[part].behaviour).part.takes_a_material() ||
           materials()[part].behaviour == Behaviour::Drain;
}

void WorldBuilder::set_part(Cell& cell, const CellDetails& details) const {
    const MaterialTable& table = world_.materials();
    const PartKind& kind = table.wiring().kinds[cell.bytes[MaterialPlane]];
    // An emitter that was given nothing to make must not make its usual sand.
    if (table[cell.bytes[MaterialPlane]].behaviour == Behaviour::Emitter) cell.bytes[OfPlane] = empty_id;
    if (details.target != nullptr && takes_target(table.entry_of(cell.bytes[MaterialPlane])))
        cell.bytes[OfPlane] = table.id_for(details.target->substance.id);
    if (details.setting && kind.dial && kind.dial->steps > 0)
        kind.dial->write(*details.setting, cell.bytes[LifePlane], cell.part);
    if (details.facing && kind.facings > 0) cell.part = with_facing(cell.part, *details.facing);
    if (details.on && !kind.on_means.empty()) cell.part |= part_bits::on;
    if (details.wired && kind.may_be_wired) cell.part |= part_bits::wired;
}

void WorldBuilder::aim_pipes() {
    if (!bands_.empty()) world_.grid.use(PartPlane);
    const Cells cells = world_.grid.cells();
    for (const auto& [place, band] : bands_) {
        Point way;
        for (const Point step : facing_steps) {
            const auto other = bands_.find({place.first + step.x, place.second + step.y});
            if (other != bands_.end() && other->second != band)
                way = way + step * ((band + 1) % 3 == other->second ? 1 : -1);
        }
        if (way == Point{}) continue;
        std::uint8_t& part = cells.part(cells.at({place.first, place.second}));
        part = with_facing(part, facing_along({std::clamp(way.x, -1, 1), std::clamp(way.y, -1, 1)}));
    }
}

Sandbox WorldBuilder::finish(const About& about) {
    aim_pipes();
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
