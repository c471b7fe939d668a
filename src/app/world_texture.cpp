#include "world_texture.hpp"

namespace scree {

SDL_Texture* WorldTexture::update(const Window& window, Sandbox& sandbox, const Look& look) {
    World& world = sandbox.world();
    if (!painter_ || !painter_->suits(world, look)) {
        painter_.emplace(world, look);
        texture_ = window.make_texture(world.size(), SDL_TEXTUREACCESS_STREAMING);
    }
    const TileSet& changed = painter_->catch_up(world, sandbox.threads());
    // One upload for each run of neighbours in a row of tiles.
    changed.for_each([&](Tile first) {
        if (first.column > 0 && changed.contains({first.column - 1, first.row})) return;
        Tile last = first;
        while (last.column + 1 < changed.columns() && changed.contains({last.column + 1, last.row}))
            ++last.column;
        const Rect area = first.cells().joined(last.cells()).clipped(Rect::of(world.size()));
        const SDL_Rect place = to_sdl(area);
        SDL_UpdateTexture(texture_.get(), &place, painter_->pixel(area.first()),
                          static_cast<int>(painter_->pitch()) * int{sizeof(Colour)});
    });
    return texture_.get();
}

}  // namespace scree
