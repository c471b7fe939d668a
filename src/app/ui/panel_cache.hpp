#pragma once

#include <imgui.h>

#include <map>

#include "game.hpp"
#include "lore.hpp"
#include "readings.hpp"
#include "ui/material_editor/editor_pictures.hpp"
#include "window.hpp"

namespace scree {

// What the panels show that is too dear to make on every frame.
class PanelCache {
public:
    explicit PanelCache(const Window& window) : editor_pictures(window), window_(window) {}

    // Before each frame.
    void follow(const Game& game);
    // After the render device has lost them.
    void forget_textures();

    // `index` is into the world's catalogue.
    void draw_swatch(ImVec2 at, float side, std::size_t index) const;
    const Lore& lore(const Material& material);
    // Clear where it is empty. `scale` is the pixels that a cell is drawn at.
    ImTextureID texture_of(const Stamp& stamp, float scale);
    // For one picture at a time.
    ImTextureID texture_of(const std::shared_ptr<const Picture>& picture, Size room);
    // As large as fits, in the middle of the box. The card must be ready.
    void draw_thumbnail(const ThumbnailCache::Card& entry, Rect box);
    // The same, for one picture at a time.
    void draw_picture(const std::shared_ptr<const Picture>& picture, Rect box);

    EditorPictures editor_pictures;
    Readings readings;
    std::optional<Progress> progress;  // This is of work that has lasted long enough to be shown.

private:
    const Window& window_;
    std::shared_ptr<const MaterialTable> materials_;
    Texture swatches_;
    std::map<std::string, Lore> lore_;
    std::pair<Stamp, Size> stamp_;  // and the size of its texture
    Texture stamp_texture_;
    std::pair<std::shared_ptr<const Picture>, Size> picture_;  // and how large it is shown
    Texture picture_texture_;
    std::map<const ThumbnailCache::Card*, std::pair<Size, Texture>> thumbnails_;
};

}  // namespace scree
