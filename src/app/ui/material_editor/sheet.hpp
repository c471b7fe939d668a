#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "icons.hpp"
#include "ui/dialogs/dialogs.hpp"

// The parts of the material editor share these helpers. A control's `id` also names its place: see
// MaterialForm.
namespace scree {

// A sheet is the context for drawing one frame of the editor.
struct Sheet {
    // Records the place of the last ImGui item.
    void note(std::string_view id) const { form.places[scope + std::string(id)] = item_area(); }
    [[nodiscard]] Draft& draft() const { return *game.material_editor.draft(); }
    [[nodiscard]] Material& material() const { return draft().material; }
    // Returns the pixels that are left of the line.
    [[nodiscard]] float room() const { return ImGui::GetContentRegionAvail().x - inset; }

    Game& game;
    MaterialForm& form;
    PanelCache& cache;
    std::string scope{};  // The card that is being drawn puts this before its controls' ids.
    float inset = 0;      // The card's right edge is inset by this many pixels.
};

void starting_points(Sheet& sheet, float height);
void look_tab(Sheet& sheet);
void matter_tab(Sheet& sheet);
void heat_tab(Sheet& sheet);
void reactions_tab(Sheet& sheet);
// The pens stand above the rules, so that they do not scroll away.
void rule_pens(Sheet& sheet);
void rules_tab(Sheet& sheet);
int ground_panel_width();
void ground_panel(Sheet& sheet);

// The fields below are defined in fields.cpp.

// A measure says how a number is shown and slid. Any value in `range` can be typed.
struct Measure {
    limits::Range range;
    const char* unit = "";
    limits::Range slid = range;
    bool logarithmic = false;
    double shown_as = 1;  // A value of 1 reads as this.
};
inline constexpr Measure percent{limits::chance, "%", limits::chance, false, 100};
inline constexpr Measure odds_a_tick{limits::chance, "%", {0.0001, 1}, true, 100};
inline constexpr Measure celsius{limits::temperature, "°C"};
inline constexpr Measure seconds_of_ticks{limits::ticks, "s", {3, 36'000}, true, 1.0 / tick_rate};

// These controls leave the line open, so that they can follow one another like words.
void say(std::string_view words, Colour colour = theme().text);
void number_box(const Sheet& sheet, const char* id, double& value, const Measure& measure);
bool tick_box(const Sheet& sheet, const char* id, const char* text, bool& value);
bool text_button(const Sheet& sheet, const char* id, const char* icon, std::string_view text);
bool small_icon(const Sheet& sheet, const char* id, const char* icon, std::string_view hint,
                bool enabled = true, bool chosen = false);
void end_line();

// Draws the first column of a form, with a tooltip.
void row_name(std::string_view name, std::string_view help = {});
// Fills the rest of the line.
void slider(const Sheet& sheet, const char* id, double& value, const Measure& measure);
// Fills a whole line with a name and a slider.
void slider_row(const Sheet& sheet, const char* name, double& value, const Measure& measure,
                std::string_view help);
// Shows the problem of that part of the draft, if it has one.
void problem_line(const Sheet& sheet, Aspect aspect);
void warning(std::string_view text, float width);
void draw_centred(Rect area, std::string_view text, Colour colour);
// Draws the swatch of any material, even one that the open world lacks.
void draw_swatch(const Sheet& sheet, const Material& material, Rect area);

// Draws a frame around `contents` and their problem.
void aspect_card(Sheet& sheet, Aspect aspect, std::string scope, const std::function<void()>& contents);

enum class Rearrangement : std::uint8_t { None, Up, Down, Copy, Remove };
// Draws the buttons at the top right of a card. Call it before the card's contents.
Rearrangement item_tools(const Sheet& sheet, std::size_t index, std::size_t count, std::size_t most);

// Draws a card for each item, with buttons that rearrange them.
template <class Item, class Contents>
void card_list(Sheet& sheet, std::vector<Item>& items, std::size_t most, Aspect::Kind kind, const char* name,
               Contents contents) {
    std::pair<Rearrangement, std::size_t> asked{};
    for (std::size_t index = 0; index < items.size(); ++index) {
        aspect_card(sheet, {kind, index}, std::string(name) + ' ' + std::to_string(index), [&] {
            const Rearrangement wish = item_tools(sheet, index, items.size(), most);
            if (wish != Rearrangement::None) asked = {wish, index};
            contents(items[index]);
        });
    }
    const auto item = items.begin() + static_cast<std::ptrdiff_t>(asked.second);
    if (asked.first == Rearrangement::Up) std::iter_swap(item, item - 1);
    if (asked.first == Rearrangement::Down) std::iter_swap(item, item + 1);
    if (asked.first == Rearrangement::Copy) items.insert(item, Item(*item));
    if (asked.first == Rearrangement::Remove) items.erase(item);
}

// The drop-downs below are defined in drop_downs.cpp. They too leave the line open, and return whether
// something was picked.

struct ListEntry {
    std::string value;
    std::string text;
    std::string detail{};  // The entry's tooltip says this.
    const Material* material = nullptr;
    const char* icon = nullptr;
};
using ListEntries = std::vector<ListEntry>;

struct DropDown {
    ListEntry shown;
    float points;                          // The drop-down is this wide.
    std::function<ListEntries()> entries;  // The entries are asked for only while the list is open.
    const char* coins = nullptr;           // If set, such as to "New tag", the typed text may be picked too.
};
bool drop_down(const Sheet& sheet, const char* id, std::string& value, const DropDown& list);

// Holds the text and the detail of each value of an enum, in order.
using Wordings = std::span<const std::pair<const char*, const char*>>;
bool wording_list(const Sheet& sheet, const char* id, std::size_t& chosen, Wordings wordings, float points);
template <class Enum>
bool enum_list(const Sheet& sheet, const char* id, Enum& value, Wordings wordings, float points) {
    auto chosen = static_cast<std::size_t>(value);
    const bool picked = wording_list(sheet, id, chosen, wordings, points);
    value = static_cast<Enum>(chosen);
    return picked;
}

// Says what a list of materials offers besides materials. Choices whose words are null are left out.
struct NameOffer {
    const char* none = nullptr;   // This choice is no name at all.
    const char* empty = nullptr;  // This choice is empty space.
    const char* open = nullptr;   // This choice is empty space or a gas.
    bool self = true;
    bool tags = false;
    const char* verb = "";  // The verb is shown before the chosen name.
};
bool material_list(const Sheet& sheet, const char* id, std::string& name, const NameOffer& offer,
                   float points = 156);
// Returns the list entry for a material or a tag.
ListEntry entry_for(const Sheet& sheet, const std::string& name);
// Returns the tags of the draft and of all other materials.
ListEntries tag_entries(const Sheet& sheet);

}  // namespace scree
