#pragma once

#include <imgui.h>

#include <map>

#include "encyclopedia/recipes.hpp"
#include "game.hpp"
#include "materials/material_facts.hpp"
#include "readings.hpp"
#include "ui/material_editor/editor_pictures.hpp"
#include "window.hpp"

namespace scree {

// Keeps what the panels show that is too costly to make on every frame.
class PanelCache {
public:
    explicit PanelCache(const Window& window)
        : editor_pictures(window), encyclopedia_pictures(window), window_(window) {}

    // Call before each frame.
    void follow(const Game& game);
    // Call after the render device has lost its textures.
    void forget_textures();

    // `index` is into the world's catalogue.
    void draw_swatch(ImVec2 at, float side, std::size_t index) const;
    void draw_swatch(Rect area, std::size_t index) const;
    // The area should be square.
    void draw_portrait(Rect area, SpeciesId species) const;
    const MaterialFacts& facts(const Material& material);
    const Recipes& recipes();
    const DiscoveryProgress& discovery_progress(const std::vector<std::string>& log);
    // The texture is transparent where the stamp is empty. `scale` is in pixels a cell.
    ImTextureID texture_of(const Stamp& stamp, float scale);
    // Only one picture is cached at a time.
    ImTextureID texture_of(const std::shared_ptr<const Picture>& picture, Size room);
    // Draws the thumbnail as large as fits, in the middle of the box. The card must be ready.
    void draw_thumbnail(const ThumbnailCache::Card& entry, Rect box);
    // Fits a picture like a thumbnail. Only one picture is cached at a time.
    void draw_picture(const std::shared_ptr<const Picture>& picture, Rect box);

    EditorPictures editor_pictures;
    EditorPictures encyclopedia_pictures;
    Readings readings;
    std::optional<Progress> progress;  // Progress is set once work has lasted long enough to be shown.

private:
    void draw_from_atlas(Rect area, Rect texels) const;

    const Window& window_;
    std::shared_ptr<const MaterialIndex> materials_;
    std::shared_ptr<const MaterialTable> table_;
    Texture swatches_;
    Size atlas_size_;
    std::map<std::string, MaterialFacts> facts_;
    std::optional<Recipes> recipes_;
    std::optional<DiscoveryProgress> discovery_progress_;
    std::size_t discoveries_ = 0;   // The progress is of a log this long.
    std::pair<Stamp, Size> stamp_;  // The size is that of the stamp's texture.
    Texture stamp_texture_;
    std::pair<std::shared_ptr<const Picture>, Size> picture_;  // The picture is shown at that size.
    Texture picture_texture_;
    std::uint64_t dialog_changes_ = 0;
    std::map<const ThumbnailCache::Card*, std::pair<Size, Texture>> thumbnails_;
};

}  // namespace scree
