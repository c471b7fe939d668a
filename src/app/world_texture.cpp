#include "world_texture.hpp"

namespace scree {

WorldTexture::WorldTexture(const Window& window, const World& world, View view)
    : texture_(window.make_texture(world.size(), SDL_TEXTUREACCESS_STREAMING)),
      view_(view),
      painter_(world.materials(), view),
      changed_(world.size()) {
    changed_.fill();
}

void WorldTexture::update(World& world) {
    world.activity.collect_changes(changed_);
    // One upload for each run of neighbours in a row of tiles.
    changed_.for_each([&](Tile first) {
        if (first.column > 0 && changed_.contains({first.column - 1, first.row})) return;
        Tile last = first;
        while (last.column + 1 < changed_.columns() && changed_.contains({last.column + 1, last.row}))
            ++last.column;

        const Rect area = first.cells().joined(last.cells()).clipped(Rect::of(world.size()));
        const SDL_Rect locked = to_sdl(area);
        void* pixels = nullptr;
        int pitch = 0;
        // This fails while the device is lost; the whole texture is made anew when it comes back.
        if (SDL_LockTexture(get(), &locked, &pixels, &pitch) != 0) return;
        painter_.paint(world, area, static_cast<Colour*>(pixels), pitch / int{sizeof(Colour)});
        SDL_UnlockTexture(get());
    });
    changed_.clear();
}

}  // namespace scree
