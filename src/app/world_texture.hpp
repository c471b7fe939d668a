#pragma once

#include "painter.hpp"
#include "scree/sandbox.hpp"
#include "shrinker.hpp"
#include "window.hpp"

namespace scree {

// The streaming textures that show the world.
class WorldTexture {
public:
    // Each is null if it is not shown, or the graphics device cannot hold it.
    struct Textures {
        SDL_Texture* canvas = nullptr;
        SDL_Texture* minimap = nullptr;
    };

    // Uploads what has changed. The sizes are the pixels that the whole world takes in each place. A texture
    // has a texel for each cell, or for each of those pixels if they are fewer.
    Textures update(const Window& window, Sandbox& sandbox, const Look& look, Size on_canvas,
                    Size on_minimap);

private:
    struct Copy {
        Size size;
        std::optional<Shrinker> shrinker;
        Texture texture;
    };

    SDL_Texture* update(Copy& copy, Size pixels, const Window& window, Sandbox& sandbox,
                        TileSet changed) const;

    std::optional<Painter> painter_;
    Copy canvas_;
    Copy minimap_;
};

}  // namespace scree
