#pragma once

#include <imgui.h>

#include "world_texture.hpp"

namespace scree {

// Holds the textures of a small live world, and of the material editor's samples.
class EditorPictures {
public:
    explicit EditorPictures(const Window& window) : window_(window) {}

    // Call after the render device has lost its textures.
    void forget();

    void draw_world(Sandbox& sandbox, Rect area);
    // Draws a square of a solid with these colours and this grain. It is `cells` wide, up to 24.
    void draw_sample(const std::vector<Colour>& colours, Grain grain, Rect area, int cells);

private:
    const Window& window_;
    WorldTexture world_;
    std::vector<Colour> sampled_;
    Texture samples_;  // The texture has a sample of each grain, side by side.
};

}  // namespace scree
