#pragma once

#include "painter.hpp"
#include "scree/sandbox.hpp"
#include "window.hpp"

namespace scree {

// The streaming texture that shows the world.
class WorldTexture {
public:
    // Uploads what has changed. Null if the graphics device cannot hold a world this large.
    SDL_Texture* update(const Window& window, Sandbox& sandbox, const Look& look);

private:
    std::optional<Painter> painter_;
    Texture texture_;
};

}  // namespace scree
