#include "world_texture.hpp"

namespace scree {
namespace {

void upload(SDL_Texture* texture, Rect area, const Colour* pixels, std::ptrdiff_t pitch) {
    const SDL_Rect place = to_sdl(area);
    SDL_UpdateTexture(texture, &place, pixels + area.top * pitch + area.left,
                      static_cast<int>(pitch) * int{sizeof(Colour)});
}

}  // namespace

void WorldTexture::update(const Window& window, const Source& source, const Look& look, Size on_canvas,
                          Size on_minimap) {
    if (!painter_ || !painter_->suits(source.world, look)) {
        *this = {};
        painter_.emplace(source.world, look);
    }
    const TileSet& changed = source.repaint(*painter_);
    update(canvas_, on_canvas, window, source, changed);
    update(minimap_, on_minimap, window, source, changed);
}

void WorldTexture::update(const Window& window, const Picture& picture, bool is_shrunk) {
    if (painter_ || canvas_.size != picture.size) {
        *this = {};
        canvas_ = {picture.size, {}, window.make_texture(picture.size, SDL_TEXTUREACCESS_STREAMING)};
    }
    upload(canvas_.texture.get(), Rect::of(picture.size), picture.pixels.data(), picture.size.width);
    // Texels that are smaller than pixels would flicker in and out as the picture moves.
    SDL_SetTextureScaleMode(canvas_.texture.get(), is_shrunk ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
}

void WorldTexture::update(Copy& copy, Size pixels, const Window& window, const Source& source,
                          TileSet changed) const {
    const Size cells = source.world.size();
    const Size size{std::min(pixels.width, cells.width), std::min(pixels.height, cells.height)};
    if (size != copy.size) {
        copy = {size, {}, {}};
        if (size.area() > 0) copy.texture = window.make_texture(size, SDL_TEXTUREACCESS_STREAMING);
        if (copy.texture && size != cells) copy.shrinker.emplace(cells, size);
        changed.fill();
    }
    if (copy.shrinker) {
        for (const Rect area : copy.shrinker->catch_up(*painter_, changed, source.threads))
            upload(copy.texture.get(), area, copy.shrinker->picture().pixels.data(), size.width);
    } else if (copy.texture) {
        // Each run of neighbours in a row of tiles takes one upload.
        changed.for_each([&](Tile first) {
            if (first.column > 0 && changed.contains({first.column - 1, first.row})) return;
            Tile last = first;
            while (last.column + 1 < changed.columns() && changed.contains({last.column + 1, last.row}))
                ++last.column;
            upload(copy.texture.get(), first.cells().joined(last.cells()).clipped(Rect::of(cells)),
                   painter_->pixel({0, 0}), painter_->pitch());
        });
    }
}

}  // namespace scree
