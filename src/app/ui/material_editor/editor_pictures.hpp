#pragma once

#include <imgui.h>

#include "world_texture.hpp"

namespace scree {

// The material editor's textures.
class EditorPictures {
public:
    explicit EditorPictures(const Window& window) : window_(window) {}

    // After the render device has lost them.
    void forget();

    void draw_world(Sandbox& sandbox, Rect area);
    // A square of a solid that has these colours and this grain, so many cells wide: up to 24.
    void draw_sample(const std::vector<Colour>& colours, Grain grain, Rect area, int cells);

private:
    const Window& window_;
    WorldTexture world_;
    std::vector<Colour> sampled_;
    Texture samples_;  // each grain, side by side
};

}  // namespace scree
