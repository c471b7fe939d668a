#include "scene_card.hpp"

#include <cmath>

namespace scree {
namespace {

constexpr float scene_card_padding = 6;  // points

int scene_picture_height(int card_width) {
    return (card_width - 2 * whole_px(scene_card_padding)) * 9 / 16;
}

}  // namespace

float scene_card_width(int columns) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    return std::floor((ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(columns) - gap);
}

float scene_detail_height(std::string_view detail, float width) {
    const float room = width - 2 * px(scene_card_padding) - px(4);
    return ImGui::CalcTextSize(detail.data(), detail.data() + detail.size(), false, room).y;
}

bool scene_card_button(float width, float detail_height) {
    const int picture_height = scene_picture_height(static_cast<int>(width));
    return ImGui::InvisibleButton(
        "card", {width, static_cast<float>(picture_height) + px(36) + std::max(detail_height, px(16))});
}

ImVec2 draw_scene_card(const SceneCard& content, PanelCache& cache) {
    const Rect area = item_area();
    const Rect inner = area.grown(-whole_px(scene_card_padding));
    const Rect picture = Rect::at(inner.first(), {inner.width(), scene_picture_height(area.width())});
    fill(area, ImGui::IsItemHovered() ? theme().accent_dim : theme().raised, px(8));
    draw_card_picture(content.thumbnail, picture, cache);

    const ImVec2 at = shifted(to_imgui(Point{picture.left, picture.bottom}), px(2), px(5));
    const float room = static_cast<float>(inner.width()) - px(content.has_icon ? 24 : 4);
    draw_text_within(at, room, content.title);
    const ImVec2 below = shifted(at, 0, px(18));
    const Colour colour = content.is_marked ? theme().accent_text : theme().faint;
    const float wrapped = scene_detail_height(content.detail, static_cast<float>(area.width()));
    if (!content.has_icon && below.y + wrapped <= static_cast<float>(area.bottom)) {
        ImGui::GetWindowDrawList()->AddText(nullptr, 0, below, to_imgui(colour), content.detail.data(),
                                            content.detail.data() + content.detail.size(), room);
    } else {
        draw_text_within(below, room, content.detail, colour);
    }
    return shifted(at, room, 0);
}

void draw_card_picture(const ThumbnailCache::Card& entry, Rect box, PanelCache& cache) {
    fill(box, dark_theme.surround, px(4));
    if (!entry.ready) {
        constexpr std::string_view wait = "Drawing…";
        return draw_text(shifted(to_imgui(box.middle()), -width_of(wait) / 2, -px(8)), wait,
                         dark_theme.faint);
    }
    cache.draw_thumbnail(entry, box);
    if (!entry.problem.empty())
        draw_text(shifted(to_imgui(box.middle()), -px(7), -px(8)), icon::warning, dark_theme.danger);
}

}  // namespace scree
