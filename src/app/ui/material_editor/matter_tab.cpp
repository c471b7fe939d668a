// The Matter tab edits the state, weight, lifetime and tags.
#include <fmt/core.h>

#include "densities.hpp"
#include "names.hpp"
#include "sheet.hpp"

namespace scree {
namespace {

void state_row(const Sheet& sheet) {
    Material& material = sheet.material();
    row_name("State");
    const float width = std::floor((sheet.room() + px(4)) / 4) - px(4);
    for (const State state : {State::Solid, State::Powder, State::Liquid, State::Gas}) {
        if (button(capitalised(state_names.of(state)).c_str(), material.state == state, width)) {
            // A gas as heavy as sand, or sand as light as a gas, is seldom what was meant.
            if ((state == State::Gas) != (material.state == State::Gas))
                material.density = state == State::Gas ? density_of_air / 2 : 1.5 * density_of_water;
            material.state = state;
        }
        sheet.note(state_names.of(state));
        ImGui::SameLine(0, px(4));
    }
    end_line();
}

const char* buoyancy_in_words(const Material& material) {
    if (material.state == State::Gas)
        return material.density < density_of_air ? "Lighter than air, so it rises."
                                                 : "Heavier than air, so it sinks.";
    const bool floats = material.density < density_of_water;
    if (material.state == State::Solid)
        return floats ? "It stays where it is put. A body of it floats."
                      : "It stays where it is put. A body of it sinks.";
    if (material.density == density_of_water) return "As heavy as water.";
    return floats ? "It floats on water." : "It sinks in water.";
}

void motion_rows(const Sheet& sheet) {
    Material& material = sheet.material();
    slider_row(sheet, "Density", material.density, {limits::density, "kg/m³", {0.05, 25'000}, true},
               "Air is 1.2, water 1000 and gold 19300.");
    row_name("");
    say(buoyancy_in_words(material), theme().faint);
    end_line();
    if (material.state == State::Solid) {
        slider_row(sheet, "Strength", material.strength, {limits::strength, "", limits::strength, true},
                   "The pressure that a wall one cell thick holds. Nothing breaks 10000.");
    } else if (material.state == State::Powder) {
        slider_row(sheet, "Repose", material.repose, {limits::repose, "°"},
                   "The steepest slope at which a heap rests.");
    } else {
        slider_row(sheet, "Viscosity", material.viscosity,
                   {limits::viscosity, "%", limits::viscosity, false, 100}, "Water is 0, and honey 80.");
    }
    row_name("Crushed", "By the crush tool, or by pressure.");
    say("it becomes");
    material_list(sheet, "crushed", material.crushed, {.none = "as usual", .self = false});
    if (material.state == State::Powder || material.state == State::Liquid) {
        ImGui::SameLine(0, px(24));
        tick_box(sheet, "flutters", "It falls slowly, like snow", material.flutters);
    }
    end_line();
    problem_line(sheet, {Aspect::Crushing});
}

void lifetime_rows(const Sheet& sheet) {
    Material& material = sheet.material();
    bool mortal = material.lifetime > 0;
    if (tick_box(sheet, "mortal", "It lasts only for a while", mortal)) material.lifetime = mortal ? 180 : 0;
    end_line();
    if (!mortal) return;
    Measure lasting = seconds_of_ticks;
    lasting.range.least = 1;  // A zero would fold these rows away in the middle of typing.
    slider_row(sheet, "Lifetime", material.lifetime, lasting, "A gas fades down its colours as it ages.");
    row_name("Then leaves");
    material_list(sheet, "leaves", material.leaves, {.none = "nothing", .self = false});
    if (material.leaves.empty()) return end_line();
    slider(sheet, "residue", material.residue, percent);
}

void tag_chips(const Sheet& sheet) {
    std::vector<std::string>& tags = sheet.material().tags;
    const auto wrap_for = [&](float width) {
        if (sheet.room() < width) end_line();
    };
    std::string removed;
    for (const std::string& tag : tags) {
        const std::string text = shortened(tag, 30);
        wrap_for(width_of(text) + px(44));
        if (text_button(sheet, ("tag " + tag).c_str(), icon::close, text)) removed = tag;
        if (ImGui::IsItemHovered()) tooltip("Click to remove it", entry_for(sheet, tag).detail);
    }
    std::erase(tags, removed);
    const auto unused = [&] {
        ListEntries entries = tag_entries(sheet);
        std::erase_if(entries,
                      [&](const ListEntry& entry) { return std::ranges::count(tags, entry.value) > 0; });
        return entries;
    };
    if (tags.size() < limits::tags) {
        wrap_for(px(132));
        std::string added;
        if (drop_down(sheet, "add tag", added,
                      {{"", "Add a tag", {}, nullptr, icon::tag}, 132, unused, "New tag"}) &&
            std::ranges::count(tags, added) == 0)
            tags.push_back(added);
    }
    end_line();
}

}  // namespace

void matter_tab(Sheet& sheet) {
    Material& material = sheet.material();
    state_row(sheet);
    motion_rows(sheet);
    aspect_card(sheet, {Aspect::Lifetime}, "lifetime", [&] { lifetime_rows(sheet); });
    section("TAGS: WHAT IT COUNTS AS, TO FIRE, CIRCUITS AND REACTIONS");
    tag_chips(sheet);
    if (material.behaviour == Behaviour::None) return;
    section("BUILT-IN BEHAVIOUR");
    say(fmt::format("It {}.", behaviour_phrase(material.behaviour)));
    if (text_button(sheet, "drop behaviour", icon::close, "Drop it")) {
        material.behaviour = Behaviour::None;
        material.grows.reset();
        material.of.clear();
    }
    end_line();
}

}  // namespace scree
