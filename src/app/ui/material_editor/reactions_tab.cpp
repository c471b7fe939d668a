// The Reactions tab lays each reaction out as a sentence.
#include <array>

#include "sheet.hpp"

namespace scree {
namespace {

bool has_conditions(const Reaction& reaction) {
    return reaction != Reaction{.with = reaction.with,
                                .of = reaction.of,
                                .side = reaction.side,
                                .chance = reaction.chance,
                                .becomes = reaction.becomes,
                                .makes = reaction.makes};
}

void condition_rows(const Sheet& sheet, Reaction& reaction) {
    const auto between = [&](const char* name, const char* least_id, double& least, const char* most_id,
                             double& most, const Measure& measure) {
        row_name(name);
        number_box(sheet, least_id, least, measure);
        say("to");
        number_box(sheet, most_id, most, measure);
    };
    between("Only from", "above", reaction.above, "below", reaction.below, celsius);
    ImGui::SameLine(0, px(20));
    tick_box(sheet, "charged", "Only while live", reaction.charged);
    end_line();
    between("At pressures", "pressure above", reaction.pressure_above, "pressure below",
            reaction.pressure_below, {limits::pressure});
    end_line();
    row_name("Both warm by", "A number below zero cools them.");
    number_box(sheet, "heat", reaction.heat, {limits::warming, "°C"});
    say("with a blast of");
    number_box(sheet, "blast", reaction.blast, {limits::blast});
    end_line();
    const bool has_product = !reaction.becomes.empty() || !reaction.makes.empty();
    if (!has_product) reaction.swells = 0;
    row_name("Throws it at", "In cells a tick.");
    number_box(sheet, "throws", reaction.throws, {limits::jolt});
    if (has_product) {
        say("and swells by");
        number_box(sheet, "swells", reaction.swells, {limits::swelling, "cells"});
    }
    end_line();
}

void reaction_sentence(const Sheet& sheet, Reaction& reaction) {
    // The table is indexed by Side.
    static constexpr std::array<std::pair<const char*, const char*>, 4> sides{
        {{"on any side", ""}, {"above it", ""}, {"below it", ""}, {"beside it", ""}}};
    row_name("When it meets");
    const NameOffer partners{
        .none = "anything, or is alone", .empty = "empty space", .open = "open air", .tags = true};
    if (material_list(sheet, "with", reaction.with, partners, 194) && reaction.with.empty()) {
        reaction.makes.clear();
        reaction.side = Side::Any;
    }
    if (!reaction.with.empty()) enum_list(sheet, "side", reaction.side, sides, 120);
    end_line();

    const NameOffer products{.none = "stays as it is", .empty = "vanishes", .verb = "becomes "};
    row_name("this one");
    material_list(sheet, "becomes", reaction.becomes, products, 194);
    if (!reaction.with.empty()) {
        say("the other", theme().faint);
        material_list(sheet, "makes", reaction.makes, products, sheet.room() / theme().scale);
    }
    end_line();

    row_name("at a chance of", "On each tick, of which there are 60 a second.");
    // Conditions that are set are never hidden.
    ImGuiStorage& memory = *ImGui::GetStateStorage();
    const ImGuiID unfolded = ImGui::GetID("unfolded");
    if (has_conditions(reaction)) memory.SetBool(unfolded, true);
    const bool shows_more = memory.GetBool(unfolded);
    Sheet narrower = sheet;
    narrower.inset += px(84);
    const ImVec2 more_at = shifted(ImGui::GetCursorScreenPos(), sheet.room() - px(76), 0);
    slider(narrower, "chance", reaction.chance, odds_a_tick);
    ImGui::SetCursorScreenPos(more_at);
    ImGui::BeginDisabled(has_conditions(reaction));
    if (button(shows_more ? "Less" : "More…", false, px(76))) memory.SetBool(unfolded, !shows_more);
    ImGui::EndDisabled();
    sheet.note("more");
    if (shows_more) condition_rows(sheet, reaction);
    if (!reaction.of.empty())
        label("Only as a melt of " + entry_for(sheet, reaction.of).text + '.', theme().faint);
}

}  // namespace

void reactions_tab(Sheet& sheet) {
    std::vector<Reaction>& reactions = sheet.material().reactions;
    paragraph(reactions.empty()
                  ? "A reaction changes a cell, or its neighbour, when the two meet: iron rusts in "
                    "water, and a plant turns water into more plant."
                  : "On each tick, a cell tries these from the top.",
              theme().faint);
    card_list(sheet, reactions, limits::reactions, Aspect::Reaction, "reaction",
              [&](Reaction& reaction) { reaction_sentence(sheet, reaction); });
    if (reactions.size() >= limits::reactions)
        return label("It has as many as a material can.", theme().faint);
    if (text_button(sheet, "add reaction", icon::plus, "Add a reaction")) {
        sheet.form.to_reveal = {Aspect::Reaction, reactions.size()};
        reactions.push_back({.with = "water", .chance = 0.1});
    }
    end_line();
}

}  // namespace scree
