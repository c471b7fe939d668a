// The Heat tab edits conduction, melting, freezing and burning.
#include "sheet.hpp"

namespace scree {
namespace {

// Draws a tick box that adds or removes an optional value. Returns whether the value is there.
template <class Value>
bool optional_box(const Sheet& sheet, const char* id, const char* text, std::optional<Value>& value,
                  Value usual) {
    bool present = value.has_value();
    if (tick_box(sheet, id, text, present)) value = present ? std::optional(std::move(usual)) : std::nullopt;
    return present;
}

void own_temperature_row(const Sheet& sheet) {
    Material& material = sheet.material();
    const char* text = material.temperature ? "It starts at###own" : "It starts hot or cold###own";
    if (optional_box(sheet, "own temperature", text, material.temperature, 200.0))
        number_box(sheet, "temperature", *material.temperature, celsius);
    ImGui::SameLine(0, px(24));
    tick_box(sheet, "steady", "It never warms or cools", material.steady);
    end_line();
}

void phase_rows(const Sheet& sheet, const char* text, std::optional<PhaseChange>& change, double usual_at) {
    if (!optional_box(sheet, "on", text, change, {usual_at})) return end_line();
    number_box(sheet, "at", change->at, celsius);
    say("into");
    material_list(sheet, "into", change->into, {.empty = "nothing", .self = false});
    end_line();
    slider_row(sheet, "Latent heat", change->latent, {limits::latent, "kJ/kg", {0, 2500}},
               "What the change takes or gives. Ice takes 334 to melt, and water 2257 to boil.");
}

void burning_rows(const Sheet& sheet) {
    std::optional<Burning>& burns = sheet.material().burns;
    if (!optional_box(sheet, "on", burns ? "It catches fire at###on" : "It burns###on", burns, {}))
        return end_line();
    number_box(sheet, "at", burns->at, celsius);
    say("and burns at");
    number_box(sheet, "temperature", burns->temperature, celsius);
    end_line();
    slider_row(sheet, "Spread", burns->spread, odds_a_tick,
               "Its chance, on each tick, of catching from a flame.");
    slider_row(sheet, "Burns for", burns->ticks, seconds_of_ticks,
               "How long one cell lasts once it is alight.");
    row_name("Gives off");
    material_list(sheet, "flame", burns->flame, {.none = "nothing"});
    slider(sheet, "flames", burns->flames, percent);
    row_name("Leaves");
    material_list(sheet, "leaves", burns->leaves, {.none = "nothing"});
    slider(sheet, "residue", burns->residue, percent);
    slider_row(sheet, "Blast", burns->blast, {limits::blast, "", {0, 200}},
               "The pressure that a cell lets out when it is used up.");
    slider_row(sheet, "Burst", burns->burst, {limits::spread_radius, "cells"},
               "How far it then throws flame.");
    row_name("");
    tick_box(sheet, "sealed", "It needs no air, and water does not put it out", burns->sealed);
    end_line();
}

}  // namespace

void heat_tab(Sheet& sheet) {
    Material& material = sheet.material();
    slider_row(sheet, "Conductivity", material.conductivity,
               {limits::conductivity, "W/m K", {0.01, 5000}, true},
               "How quickly heat passes through. Wood is 0.15 and copper 400; 0 stops all heat.");
    slider_row(sheet, "Heat capacity", material.heat_capacity,
               {limits::heat_capacity, "J/kg K", limits::heat_capacity, true},
               "How much heat it takes to warm. Iron is 450, and water 4200.");
    own_temperature_row(sheet);
    aspect_card(sheet, {Aspect::Heated}, "heated", [&] {
        phase_rows(sheet, material.heated ? "It melts or boils above###on" : "It melts or boils###on",
                   material.heated,
                   std::min(material.cooled.value_or(PhaseChange{}).at + 100, limits::temperature.most));
    });
    aspect_card(sheet, {Aspect::Cooled}, "cooled", [&] {
        phase_rows(sheet,
                   material.cooled ? "It freezes or condenses below###on" : "It freezes or condenses###on",
                   material.cooled, 0);
    });
    aspect_card(sheet, {Aspect::Burning}, "burns", [&] { burning_rows(sheet); });
}

}  // namespace scree
