#pragma once

#include "painter.hpp"
#include "window.hpp"

namespace scree {

// The streaming texture that shows one world.
class WorldTexture {
public:
    WorldTexture(const Window& window, const World& world, View view);

    [[nodiscard]] View view() const { return view_; }

    // Null if the graphics device cannot hold a world this large.
    [[nodiscard]] SDL_Texture* get() const { return texture_.get(); }

    // Paints the tiles that have changed: all of them, the first time.
    void update(World& world);

private:
    Texture texture_;
    View view_;
    Painter painter_;
    TileSet changed_;
};

}  // namespace scree
