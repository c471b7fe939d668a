#pragma once

#include "hourglass_painter.hpp"
#include "window.hpp"

namespace scree {

// The streaming texture that shows the hourglass.
class TimerTexture {
public:
    TimerTexture(const Window& window, const World& world)
        : texture_(window.make_texture(HourglassPainter::size, SDL_TEXTUREACCESS_STREAMING)),
          painter_(world) {}

    [[nodiscard]] SDL_Texture* get() const { return texture_.get(); }

    void update(const World& world, double angle) {
        const Picture& picture = painter_.paint(world, angle);
        SDL_UpdateTexture(get(), nullptr, picture.pixels.data(), picture.size.width * int{sizeof(Colour)});
    }

private:
    Texture texture_;
    HourglassPainter painter_;
};

}  // namespace scree
