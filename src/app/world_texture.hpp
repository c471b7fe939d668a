#pragma once

#include "painter.hpp"
#include "shrinker.hpp"
#include "window.hpp"

namespace scree {

// Holds the streaming textures that show the world.
class WorldTexture {
public:
    // A copy has no texture if it is not shown, or the graphics device cannot hold it.
    struct Copy {
        Size size;
        std::optional<Shrinker> shrinker;
        Texture texture;
    };

    struct Source {
        const World& world;
        ThreadPool& threads;
        std::function<const TileSet&(Painter&)> repaint;
    };

    // Uploads what has changed. The sizes are the pixels that the whole world takes in each place. A texture
    // has a texel for each cell, or for each of those pixels if they are fewer.
    void update(const Window& window, const Source& source, const Look& look, Size on_canvas,
                Size on_minimap);
    // Uploads the picture of a mode that paints its own.
    void update(const Window& window, const Picture& picture, bool is_shrunk);

    [[nodiscard]] const Copy& canvas() const { return canvas_; }
    [[nodiscard]] const Copy& minimap() const { return minimap_; }

private:
    void update(Copy& copy, Size pixels, const Window& window, const Source& source, TileSet changed) const;

    std::optional<Painter> painter_;
    Copy canvas_;
    Copy minimap_;
};

}  // namespace scree
