// The Look tab edits the name, description, colours and grain.
#include <fmt/core.h>

#include <cmath>

#include "names.hpp"
#include "sheet.hpp"

namespace scree {
namespace {

constexpr std::size_t most_shades = 32;

ImVec4 channels_of(Colour colour) {
    return ImGui::ColorConvertU32ToFloat4(to_imgui(colour));
}

Colour colour_from(ImVec4 channels) {
    // Swapping the channels again restores them.
    return to_imgui(Colour{ImGui::ColorConvertFloat4ToU32(channels)});
}

// Returns the hue, saturation, value and opacity.
ImVec4 hsv_of(Colour colour) {
    ImVec4 hsv = channels_of(colour);
    ImGui::ColorConvertRGBtoHSV(hsv.x, hsv.y, hsv.z, hsv.x, hsv.y, hsv.z);
    return hsv;
}

// Changes the colour as `from` was changed into `to`.
Colour recoloured(Colour colour, ImVec4 from, ImVec4 to) {
    constexpr float grey = 0.05F;  // Below this saturation, a hue is an accident.
    const ImVec4 old = hsv_of(colour);
    const float hue = from.y < grey || old.y < grey ? to.x : std::fmod(old.x + to.x - from.x + 1, 1.F);
    ImVec4 rgb{0, 0, 0, std::clamp(old.w + to.w - from.w, 0.F, 1.F)};
    ImGui::ColorConvertHSVtoRGB(hue, std::clamp(old.y + to.y - from.y, 0.F, 1.F),
                                std::clamp(old.z + to.z - from.z, 0.F, 1.F), rgb.x, rgb.y, rgb.z);
    return colour_from(rgb);
}

Colour midway(Colour a, Colour b) {
    return (a & b) + ((a ^ b) >> 1U & 0x7f7f7f7fU);
}

void naming_rows(Sheet& sheet) {
    Material& material = sheet.material();
    row_name("Name");
    ImGui::SetNextItemWidth(sheet.room() - px(216));
    if (std::exchange(sheet.form.is_fresh, false) && sheet.draft().origin() != Origin::Own)
        give_keyboard_to_next();
    text_field("##name", material.name, ImGuiInputTextFlags_AutoSelectAll, "What it is called");
    sheet.note("name");
    ImGui::SameLine(0, px(16));
    const float left = ImGui::GetCursorPosX();
    say("Shelf", theme().faint);
    ImGui::SetCursorPosX(left + px(44));
    const auto shelves = [&] {
        ListEntries entries{{material.category, capitalised(material.category)}};
        for (const Material& other : sheet.draft().others()) {
            if (std::ranges::count(entries, other.category, &ListEntry::value) == 0)
                entries.push_back({other.category, capitalised(other.category)});
        }
        return entries;
    };
    drop_down(sheet, "shelf", material.category,
              {{material.category, capitalised(material.category), "Where the palette lists it."},
               156,
               shelves,
               "New shelf"});
    end_line();
    problem_line(sheet, {Aspect::Name});
    row_name("Description");
    ImGui::SetNextItemWidth(sheet.room());
    text_area("##description", material.description, 2);
    sheet.note("description");
}

void ramp(const Sheet& sheet, float width) {
    std::vector<Colour>& colours = sheet.material().colours;
    std::size_t& shade = sheet.form.shade;
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const auto edge = [&](std::size_t index) {
        return std::round(width * static_cast<float>(index) / static_cast<float>(colours.size()));
    };
    for (std::size_t index = 0; index < colours.size(); ++index) {
        const std::string id = fmt::format("shade {}", index);
        ImGui::SetCursorScreenPos(shifted(start, edge(index), 0));
        if (ImGui::InvisibleButton(id.c_str(), {edge(index + 1) - edge(index), px(38)})) shade = index;
        sheet.note(id);
        const Rect chip = item_area().grown(-whole_px(colours.size() > 16 ? 2 : 4));
        if (index == shade) {
            fill(item_area(), theme().accent, px(8));
            fill(item_area().grown(-whole_px(2)), theme().popup, px(6));
        }
        fill(chip, 0xff000000, px(5));  // The world too is black behind a gas.
        fill(chip, colours[index], px(5));
    }
    const auto chosen = colours.begin() + static_cast<std::ptrdiff_t>(shade);
    if (small_icon(sheet, "add shade", icon::plus, "Add a shade after this one",
                   colours.size() < most_shades)) {
        colours.insert(chosen + 1,
                       midway(*chosen, shade + 1 < colours.size() ? chosen[1] : *chosen | 0xffffffU));
        ++shade;
    } else if (small_icon(sheet, "remove shade", icon::bin, "Remove this shade", colours.size() > 1)) {
        colours.erase(chosen);
        shade = std::min(shade, colours.size() - 1);
    }
    ImGui::SameLine(0, px(16));
    tick_box(sheet, "all shades", "Recolour all the shades together", sheet.form.recolours_all);
    end_line();
}

void shade_picker(const Sheet& sheet, float width) {
    MaterialForm& form = sheet.form;
    std::vector<Colour>& colours = sheet.material().colours;
    // A drag works from the ramp that it began with, so that passing through black does not flatten it.
    if (!ImGui::IsAnyItemActive() || form.ramp_at_rest.size() != colours.size()) form.ramp_at_rest = colours;
    ImVec4 channels = channels_of(colours[form.shade]);
    ImGui::SetNextItemWidth(width);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemInnerSpacing, px(4, 4));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, px(10, 4));
    const bool changed =
        ImGui::ColorPicker4("##shade", &channels.x,
                            ImGuiColorEditFlags_NoOptions | ImGuiColorEditFlags_DisplayHex |
                                ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoTooltip |
                                ImGuiColorEditFlags_NoSmallPreview | ImGuiColorEditFlags_AlphaBar);
    ImGui::PopStyleVar(2);
    sheet.note("picker");
    if (!changed) return;
    const Colour picked = colour_from(channels);
    for (std::size_t index = 0; index < colours.size() && form.recolours_all; ++index)
        colours[index] =
            recoloured(form.ramp_at_rest[index], hsv_of(form.ramp_at_rest[form.shade]), hsv_of(picked));
    colours[form.shade] = picked;
}

void grain_tiles(const Sheet& sheet, float width) {
    constexpr int columns = 4;
    Material& material = sheet.material();
    const float tile = std::floor((width + px(4)) / columns) - px(4);
    for (const std::string_view name : grain_names.spellings) {
        const Grain grain = grain_names.parse(name);
        if (static_cast<int>(grain) % columns != 0) ImGui::SameLine(0, px(4));
        if (ImGui::InvisibleButton(std::string(name).c_str(), {tile, px(72)})) material.grain = grain;
        sheet.note(name);
        const Rect area = item_area();
        const bool chosen = material.grain == grain;
        if (chosen || ImGui::IsItemHovered()) fill(area, chosen ? theme().accent_dim : theme().raised, px(6));
        const int side = whole_px(48);
        const Rect sample = Rect::at({area.middle().x - side / 2, area.top + whole_px(4)}, {side, side});
        sheet.cache.editor_pictures.draw_sample(material.colours, grain, sample, 24);
        draw_centred({area.left, sample.bottom, area.right, area.bottom}, capitalised(name),
                     chosen ? theme().accent_text : theme().faint);
    }
}

}  // namespace

void look_tab(Sheet& sheet) {
    naming_rows(sheet);
    sheet.form.shade = std::min(sheet.form.shade, sheet.material().colours.size() - 1);
    const float picker = px(236);
    const float rest = sheet.room() - picker - px(20);
    section("COLOURS, FROM DARK TO LIGHT");
    ImGui::BeginGroup();
    ramp(sheet, rest);
    section("GRAIN");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(4, 2));
    grain_tiles(sheet, rest);
    ImGui::PopStyleVar();
    ImGui::EndGroup();
    ImGui::SameLine(rest + px(20));
    shade_picker(sheet, picker);
}

}  // namespace scree
