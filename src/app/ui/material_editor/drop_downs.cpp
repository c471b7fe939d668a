#include <fmt/core.h>

#include <set>

#include "sheet.hpp"

namespace scree {
namespace {

constexpr std::size_t rows_in_view = 9;

void draw_entry(const Sheet& sheet, const ListEntry& entry, Rect area, Colour colour) {
    const int side = whole_px(18);
    const Rect mark = Rect::at({area.left + whole_px(6), area.middle().y - side / 2}, {side, side});
    if (entry.material != nullptr) draw_swatch(sheet, *entry.material, mark);
    if (entry.icon != nullptr) draw_centred(mark, entry.icon, theme().faint);
    const bool marked = entry.material != nullptr || entry.icon != nullptr;
    const int left = marked ? mark.right + whole_px(6) : area.left + whole_px(10);
    draw_text_within(
        shifted(to_imgui(Point{left, area.middle().y}), 0, -std::floor(ImGui::GetFontSize() / 2)),
        static_cast<float>(area.right - left), entry.text, colour);
}

// Keeps the entries that match, with the best first.
void narrow_to(ListEntries& entries, const std::string& wanted, const char* coins) {
    if (wanted.empty()) return;
    const auto rank = [&](const ListEntry& entry) {
        const std::string text = folded(entry.text);
        return text == wanted                           ? 0
               : text.starts_with(wanted)               ? 1
               : text.find(wanted) != std::string::npos ? 2
                                                        : 3;
    };
    std::erase_if(entries, [&](const ListEntry& entry) { return rank(entry) == 3; });
    std::ranges::stable_sort(entries, {}, rank);
    const bool is_new = entries.empty() || rank(entries.front()) != 0;
    if (coins != nullptr && is_new && code_points(wanted) <= limits::name_length &&
        printable(wanted) == wanted)
        entries.push_back({wanted, fmt::format("{} “{}”", coins, wanted), {}, nullptr, icon::plus});
}

// Draws the contents of an open drop-down. Returns the value picked.
std::optional<std::string> open_list(const Sheet& sheet, const DropDown& list, ListEntries entries,
                                     bool searches, ImVec2 size) {
    MaterialForm& form = sheet.form;
    const int before = ImGui::IsWindowAppearing() ? -1 : form.list_cursor;
    if (ImGui::IsWindowAppearing()) {
        const auto current = std::ranges::find(entries, list.shown.value, &ListEntry::value);
        form.list_cursor = current == entries.end() ? 0 : static_cast<int>(current - entries.begin());
    }
    if (searches) {
        const std::string typed = form.list_search;
        ImGui::SetNextItemWidth(size.x);
        focus_next();
        text_field("##search", form.list_search, 0,
                   list.coins != nullptr ? "Search, or type a new one" : "Search");
        if (form.list_search != typed) form.list_cursor = 0;
        narrow_to(entries, folded(form.list_search), list.coins);
    }
    form.list_cursor +=
        (ImGui::IsKeyPressed(ImGuiKey_DownArrow) ? 1 : 0) - (ImGui::IsKeyPressed(ImGuiKey_UpArrow) ? 1 : 0);
    form.list_cursor = std::clamp(form.list_cursor, 0, std::max(static_cast<int>(entries.size()) - 1, 0));

    std::optional<std::string> picked;
    ImGui::BeginChild("entries", size);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{0, 0});
    for (int index = 0; const ListEntry& entry : entries) {
        const bool at_cursor = index == form.list_cursor;
        ImGui::PushID(index++);
        if (ImGui::InvisibleButton("entry", {ImGui::GetContentRegionAvail().x, px(26)}) ||
            (at_cursor && key_pressed(ImGuiKey_Enter)))
            picked = entry.value;
        ImGui::PopID();
        if (at_cursor && before != form.list_cursor) ImGui::SetScrollHereY();
        if (!ImGui::IsItemVisible()) continue;
        form.places["list/" + entry.text] = item_area();
        if (at_cursor || ImGui::IsItemHovered())
            fill(item_area(), at_cursor ? theme().accent_dim : theme().raised, px(6));
        draw_entry(sheet, entry, item_area(), at_cursor ? theme().accent_text : theme().text);
        if (!entry.detail.empty()) tooltip(entry.text, entry.detail);
    }
    ImGui::PopStyleVar();
    if (entries.empty()) label(" Nothing has that name.", theme().faint);
    ImGui::EndChild();
    return picked;
}

ListEntry entry_for_tag(const Sheet& sheet, const std::string& tag) {
    constexpr int most_named = 5;
    std::string holders;
    for (int count = 0; const Material& other : sheet.draft().others()) {
        if (std::ranges::count(other.tags, tag) > 0 && count++ < most_named)
            holders += (holders.empty() ? "Such as " : ", ") + material_word(other.name);
    }
    std::string detail(meaning_of_tag(tag));
    if (!holders.empty()) detail += (detail.empty() ? "" : " ") + holders + '.';
    return {tag, printable(tag), detail, nullptr, icon::tag};
}

ListEntry entry_for_material(const Material& material) {
    return {material.name, material_word(material.name), printable(material.description), &material};
}

}  // namespace

bool drop_down(const Sheet& sheet, const char* id, std::string& value, const DropDown& list) {
    ImGui::PushID(id);
    if (button("##open", false, px(list.points))) {
        ImGui::OpenPopup("list");
        sheet.form.list_search.clear();
    }
    sheet.note(id);
    const Rect box = item_area();
    const int caret_left = box.right - whole_px(22);
    draw_entry(sheet, list.shown, {box.left, box.top, caret_left, box.bottom}, theme().text);
    draw_centred({caret_left, box.top, box.right, box.bottom}, icon::caret, theme().faint);
    if (!list.shown.detail.empty()) tooltip(list.shown.text, list.shown.detail);

    std::optional<std::string> picked;
    if (ImGui::IsPopupOpen("list")) {
        ListEntries entries = list.entries();
        const bool searches = entries.size() > rows_in_view || list.coins != nullptr;
        const ImVec2 size{px(std::max(list.points, 220.F)),
                          px(26) * static_cast<float>(searches ? rows_in_view : entries.size())};
        const ImVec2 outer = shifted(size, px(12), px(searches ? 48 : 12));
        const ImVec2 display = ImGui::GetIO().DisplaySize;
        const float below = static_cast<float>(box.bottom) + px(4);
        const float above = std::max(static_cast<float>(box.top) - px(4) - outer.y, 0.F);
        ImGui::SetNextWindowPos({std::min(static_cast<float>(box.left), display.x - outer.x - px(8)),
                                 below + outer.y <= display.y ? below : above});
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(6, 6));
        ImGui::PushStyleColor(ImGuiCol_Border, to_imgui(theme().pressed));
        const bool open = ImGui::BeginPopup("list", ImGuiWindowFlags_NoMove);
        ImGui::PopStyleColor();
        ImGui::PopStyleVar();
        if (open) {
            picked = open_list(sheet, list, std::move(entries), searches, size);
            if (picked) ImGui::CloseCurrentPopup();
            ImGui::EndPopup();
        }
    }
    ImGui::PopID();
    ImGui::SameLine(0, px(6));
    if (picked) value = *picked;
    return picked.has_value();
}

bool wording_list(const Sheet& sheet, const char* id, std::size_t& chosen, Wordings wordings, float points) {
    ListEntries entries;
    for (const auto& [text, detail] : wordings) entries.push_back({text, text, detail});
    std::string value;
    if (!drop_down(sheet, id, value, {entries[chosen], points, [&] { return entries; }})) return false;
    chosen = static_cast<std::size_t>(std::ranges::find(entries, value, &ListEntry::value) - entries.begin());
    return true;
}

ListEntry entry_for(const Sheet& sheet, const std::string& name) {
    if (name == Draft::self) return {name, "this material", {}, &sheet.material()};
    if (name.ends_with(Draft::self)) return {name, "this one, molten", {}, nullptr, icon::drop};
    if (const Material* material = find_material(sheet.draft().others(), name))
        return entry_for_material(*material);
    if (name.starts_with("molten ")) return {name, material_word(name), {}, nullptr, icon::drop};
    ListEntry entry = entry_for_tag(sheet, name);
    entry.text = anything_tagged(name);
    return entry;
}

ListEntries tag_entries(const Sheet& sheet) {
    std::set<std::string> tags(sheet.material().tags.begin(), sheet.material().tags.end());
    for (const Material& other : sheet.draft().others()) tags.insert(other.tags.begin(), other.tags.end());
    ListEntries entries;
    for (const std::string& tag : tags) entries.push_back(entry_for_tag(sheet, tag));
    return entries;
}

bool material_list(const Sheet& sheet, const char* id, std::string& name, const NameOffer& offer,
                   float points) {
    ListEntries words;
    if (offer.none != nullptr) words.push_back({"", offer.none});
    if (offer.empty != nullptr) words.push_back({"empty", offer.empty});
    if (offer.open != nullptr) words.push_back({std::string(open_cells), offer.open});
    const auto entries = [&] {
        ListEntries all = words;
        if (offer.self) all.push_back(entry_for(sheet, std::string(Draft::self)));
        const auto first = std::ssize(all);
        for (const Material& other : sheet.draft().others()) all.push_back(entry_for_material(other));
        std::ranges::sort(all.begin() + first, all.end(), {}, &ListEntry::value);
        if (!offer.tags) return all;
        all.push_back(entry_for(sheet, "flammable"));
        for (const ListEntry& tag : tag_entries(sheet)) {
            // Where a material and a tag share a name, the name means the material.
            if (find_material(sheet.draft().others(), tag.value) == nullptr)
                all.push_back(entry_for(sheet, tag.value));
        }
        return all;
    };
    const auto word = std::ranges::find(words, name, &ListEntry::value);
    ListEntry shown = word != words.end() ? *word
                      : name.empty()      ? ListEntry{"", "choose…"}
                      : name == "empty"   ? ListEntry{name, "nothing"}
                                          : entry_for(sheet, name);
    if (word == words.end()) shown.text.insert(0, offer.verb);
    return drop_down(sheet, id, name, {shown, points, entries});
}

}  // namespace scree
