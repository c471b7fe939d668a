// The Movement tab edits movement rules as pictures.
#include <fmt/core.h>

#include <array>

#include "sheet.hpp"

namespace scree {
namespace {

using RulePicture = std::array<std::string, picture_cells>;

struct Pen {
    std::string_view word;
    const char* name;
    const char* meaning;
};

constexpr std::array<Pen, 6> pens{{
    {rule_words::itself, "This material", "The first picture must show it."},
    {"empty", "Empty", "A cell with nothing in it."},
    {open_cells, "Open", "Empty, or a gas. In the second picture, that cell moved here."},
    {rule_words::blocked, "Blocked",
     "A liquid, a powder or a solid. In the second picture, that cell moved here."},
    {rule_words::other, "Anything else",
     "Whatever is not this material. In the second picture, that cell moved here."},
    {rule_words::anything, "Anything", "In the second picture, unchanged. The right button draws this too."},
}};

// Returns the word's name and its meaning.
std::pair<std::string, std::string> word_in_full(const Sheet& sheet, const std::string& word) {
    if (const auto pen = std::ranges::find(pens, word, &Pen::word); pen != pens.end())
        return {pen->name, pen->meaning};
    const ListEntry entry = entry_for(sheet, word);
    return {capitalised(entry.text), entry.material != nullptr
                                         ? "In the second picture, it is made if it does not move there."
                                         : "In the second picture, that cell moved here."};
}

void draw_rule_cell(const Sheet& sheet, const std::string& word, Rect area, bool after) {
    // The colour is the same in either theme, as the world's is.
    constexpr Colour night = 0xff0b0d1a;
    constexpr Colour rim = 0xff4a5070;
    constexpr Colour mist = 0xff9fb4e0;
    constexpr Colour rock = 0xff737a8e;
    const float rounding = px(4);
    if (word == rule_words::anything) {
        fill(area, theme().raised, rounding);
        draw_centred(area, after ? "·" : "?", theme().faint & 0x90ffffffU);
    } else if (word == "empty" || word == open_cells) {
        fill(area, rim, rounding);
        fill(area.grown(-1), night, rounding - 1);
        if (word == open_cells) draw_centred(area, "~", mist);
    } else if (word == rule_words::blocked) {
        fill(area, rock, rounding);
        draw_centred(area, "#", night);
    } else if (word == rule_words::other) {
        fill(area, theme().pressed, rounding);
        draw_centred(area, icon::ban, theme().text);
    } else if (word == rule_words::itself) {
        draw_swatch(sheet, sheet.material(), area);
        // A dot marks the draft, which may look much like another material.
        ImGui::GetWindowDrawList()->AddCircleFilled(to_imgui(area.middle()), px(5), to_imgui(night));
        ImGui::GetWindowDrawList()->AddCircleFilled(to_imgui(area.middle()), px(3), IM_COL32_WHITE);
    } else if (const ListEntry entry = entry_for(sheet, word); entry.material != nullptr) {
        draw_swatch(sheet, *entry.material, area);
    } else {
        fill(area, theme().accent_dim, rounding);
        draw_centred(area, entry.icon, theme().accent_text);
    }
}

void explain_word(const Sheet& sheet, const std::string& word) {
    if (!ImGui::IsItemHovered()) return;
    const auto [name, meaning] = word_in_full(sheet, word);
    tooltip(name, meaning);
}

void pen_button(const Sheet& sheet, const std::string& word, const std::string& id) {
    const float side = ImGui::GetFrameHeight();
    if (ImGui::InvisibleButton(id.c_str(), {side, side})) sheet.form.pen = word;
    sheet.note(id);
    const Rect area = item_area();
    if (sheet.form.pen == word || ImGui::IsItemHovered()) {
        fill(area.grown(whole_px(4)), sheet.form.pen == word ? theme().accent : theme().pressed, px(7));
        fill(area.grown(whole_px(2)), theme().popup, px(5));
    }
    draw_rule_cell(sheet, word, area, false);
    explain_word(sheet, word);
    ImGui::SameLine(0, px(10));
}

void rule_picture(const Sheet& sheet, RulePicture& picture, bool after) {
    const int pitch = whole_px(34);
    const auto side = static_cast<float>(3 * pitch);
    const char* const id = after ? "after" : "before";
    ImGui::InvisibleButton(id, {side, side},
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
    const Point corner = item_area().first();
    for (int index = 0; std::string & word : picture) {
        const Rect place = Rect::at(corner + Point{index % 3, index / 3} * pitch, {pitch, pitch});
        sheet.form.places[fmt::format("{}{}/{}", sheet.scope, id, index++)] = place;
        const bool pointed = ImGui::IsItemHovered() && place.contains(to_point(ImGui::GetMousePos()));
        if (pointed && ImGui::IsItemActive())
            word = ImGui::IsMouseDown(ImGuiMouseButton_Right) ? std::string(rule_words::anything)
                                                              : sheet.form.pen;
        if (pointed) fill(place, theme().accent, px(5));
        draw_rule_cell(sheet, word, place.grown(-whole_px(pointed ? 2 : 1)), after);
        if (pointed && word != rule_words::anything) explain_word(sheet, word);
    }
}

void rule_card(const Sheet& sheet, MoveRule& rule) {
    // The tables are indexed by Symmetry and by Veer.
    static constexpr std::array<std::pair<const char*, const char*>, 6> symmetries{{
        {"Only as drawn", "With its bottom where gravity pulls."},
        {"Also mirrored", "To the left and to the right alike."},
        {"Also turned", "By quarter turns."},
        {"Turned and mirrored", "In all eight ways."},
        {"Neighbours in any order", "So that they are counted, as in Life. Only the middle may change."},
        {"Along its heading", "Each cell heads one of four ways, and the pictures turn with it."},
    }};
    static constexpr std::array<std::pair<const char*, const char*>, 4> turns{
        {{"keeps its heading", ""}, {"turns right", ""}, {"turns back", ""}, {"turns left", ""}}};
    rule_picture(sheet, rule.before, false);
    const Rect first = item_area();
    draw_centred({first.right, first.top, first.right + whole_px(28), first.bottom}, icon::onward,
                 theme().faint);
    ImGui::SameLine(0, px(28));
    rule_picture(sheet, rule.after, true);
    ImGui::SameLine(0, px(16));

    ImGui::BeginGroup();
    if (enum_list(sheet, "symmetry", rule.symmetry, symmetries, 206) && rule.symmetry != Symmetry::Heading)
        rule.turn = Veer::None;
    end_line();
    say("Chance", theme().faint);
    slider(sheet, "chance", rule.chance, odds_a_tick);
    if (rule.symmetry == Symmetry::Heading) {
        say("Then it", theme().faint);
        enum_list(sheet, "turn", rule.turn, turns, 164);
        end_line();
    }
    ImGui::EndGroup();
}

void example_list(const Sheet& sheet) {
    const auto examples = [] {
        ListEntries entries;
        for (const Material& example : rule_examples())
            entries.push_back({example.name, material_title(example.name), example.description, &example});
        return entries;
    };
    std::string name;
    const ListEntry shown{"", "Use an example",
                          "Its rules take the place of these, and make this a solid. Undo brings them back."};
    if (!drop_down(sheet, "examples", name, {shown, 156, examples})) return;
    const Material& example = *find_material(rule_examples(), name);
    Material& material = sheet.material();
    material.rules = with_name_changed(example, name, Draft::self).rules;
    material.state = example.state;
}

}  // namespace

void rule_pens(Sheet& sheet) {
    MaterialForm& form = sheet.form;
    ImGui::Dummy(px(0, 0));
    row_name("Draw with");
    for (const Pen& pen : pens) pen_button(sheet, std::string(pen.word), "pen " + std::string(pen.word));
    pen_button(sheet, form.pen_name, "named pen");
    if (material_list(sheet, "pen name", form.pen_name, {.self = false, .tags = true}, 180))
        form.pen = form.pen_name;
    end_line();
    const auto [name, meaning] = word_in_full(sheet, form.pen);
    label(shortened(name, 24) + '.', theme().accent_text);
    ImGui::SameLine(0, px(6));
    draw_text_within(ImGui::GetCursorScreenPos(), sheet.room(), meaning, theme().faint);
    end_line();
}

void rules_tab(Sheet& sheet) {
    std::vector<MoveRule>& rules = sheet.material().rules;
    if (rules.empty()) {
        ImGui::Separator();
        paragraph(
            "A rule is two pictures. Wherever the world looks like the first, it becomes the second. A few "
            "make a vine creep, a ball bounce, or Conway's Life unfold.");
    }
    card_list(sheet, rules, limits::rules, Aspect::Rule, "rule",
              [&](MoveRule& rule) { rule_card(sheet, rule); });
    if (rules.size() < limits::rules && text_button(sheet, "add rule", icon::plus, "Add a rule")) {
        sheet.form.to_reveal = {Aspect::Rule, rules.size()};
        rules.emplace_back();
    }
    example_list(sheet);
    end_line();
    if (!rules.empty() && sheet.material().state != State::Solid)
        paragraph("It also falls or flows. Make it a solid, under Matter, for the rules alone to move it.",
                  theme().faint);
}

}  // namespace scree
