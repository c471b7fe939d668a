#pragma once

#include "ui/panel_cache.hpp"
#include "ui/widgets/widgets.hpp"

namespace scree {

// The scene browser and the gallery show each scene as a card: a thumbnail, a title and some detail.
struct SceneCard {
    const ThumbnailCache::Card& thumbnail;
    std::string_view title;
    std::string_view detail;
    bool is_marked = false;  // The detail stands out.
    bool has_icon = false;   // The caller draws an icon, for which the text leaves room.
};

// Returns the width in pixels at which so many cards fill the rest of the line.
float scene_card_width(int columns);
// Lays out a card, and returns whether it was clicked. Asking for a thumbnail starts work, so the card is
// drawn apart, and only if ImGui finds it visible.
bool scene_card_button(float width, float detail_height = 0);
// Returns the height of a description that is wrapped on a card. With that height, the card shows all of it.
float scene_detail_height(std::string_view detail, float width);
// Draws on the button that was laid out last. Returns the top right corner of the text.
ImVec2 draw_scene_card(const SceneCard& content, PanelCache& cache);

// Fills the box with the thumbnail, or with a sign that it is not ready or has failed.
void draw_card_picture(const ThumbnailCache::Card& entry, Rect box, PanelCache& cache);

}  // namespace scree
