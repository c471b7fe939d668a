#include "world_texture.hpp"

namespace scree {
namespace {

void upload(SDL_Texture* texture, Rect area, const Colour* pixels, std::ptrdiff_t pitch) {
    const SDL_Rect place = to_sdl(area);
    SDL_UpdateTexture(texture, &place, pixels + area.top * pitch + area.left,
                      static_cast<int>(pitch) * int{sizeof(Colour)});
}

}  // namespace

WorldTexture::Textures WorldTexture::update(const Window& window, Sandbox& sandbox, const Look& look,
                                            Size on_canvas, Size on_minimap) {
    World& world = sandbox.world();
    if (!painter_ || !painter_->suits(world, look)) {
        painter_.emplace(world, look);
        canvas_ = {};
        minimap_ = {};
    }
    const TileSet& changed = painter_->catch_up(world, sandbox.threads());
    return {update(canvas_, on_canvas, window, sandbox, changed),
            update(minimap_, on_minimap, window, sandbox, changed)};
}

SDL_Texture* WorldTexture::update(Copy& copy, Size pixels, const Window& window, Sandbox& sandbox,
                                  TileSet changed) const {
    const Size cells = sandbox.size();
    const Size size{std::min(pixels.width, cells.width), std::min(pixels.height, cells.height)};
    if (size != copy.size) {
        copy = {size, {}, {}};
        if (size.area() > 0) copy.texture = window.make_texture(size, SDL_TEXTUREACCESS_STREAMING);
        if (copy.texture && size != cells) copy.shrinker.emplace(cells, size);
        changed.fill();
    }
    if (copy.shrinker) {
        for (const Rect area : copy.shrinker->catch_up(*painter_, changed, sandbox.threads()))
            upload(copy.texture.get(), area, copy.shrinker->picture().pixels.data(), size.width);
    } else if (copy.texture) {
        // One upload for each run of neighbours in a row of tiles.
        changed.for_each([&](Tile first) {
            if (first.column > 0 && changed.contains({first.column - 1, first.row})) return;
            Tile last = first;
            while (last.column + 1 < changed.columns() && changed.contains({last.column + 1, last.row}))
                ++last.column;
            upload(copy.texture.get(), first.cells().joined(last.cells()).clipped(Rect::of(cells)),
                   painter_->pixel({0, 0}), painter_->pitch());
        });
    }
    return copy.texture.get();
}

}  // namespace scree
