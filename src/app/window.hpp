#pragma once

#include <SDL.h>

#include <memory>
#include <string>

#include "rect.hpp"
#include "scree/picture.hpp"

namespace scree {

template <auto Destroy>
struct SdlDeleter {
    void operator()(auto* thing) const { Destroy(thing); }
};
using Texture = std::unique_ptr<SDL_Texture, SdlDeleter<SDL_DestroyTexture>>;

constexpr SDL_Rect to_sdl(Rect rect) {
    return {rect.left, rect.top, rect.width(), rect.height()};
}

// Owns SDL, its window and its renderer.
class Window {
public:
    // Opens at the size `before`, if any, or else at `usual` times the display's scale, but no larger than
    // the desktop. Throws Error if there is no display.
    Window(Size before, Size usual, Size least);

    [[nodiscard]] SDL_Window* handle() const { return window_.get(); }
    [[nodiscard]] SDL_Renderer* renderer() const { return renderer_.get(); }
    // The size is in pixels, which on some dense displays are finer than the desktop's units that events come
    // in.
    [[nodiscard]] Size size() const;
    [[nodiscard]] Size size_on_desktop() const;
    [[nodiscard]] Point to_pixels(Point on_desktop) const;
    [[nodiscard]] Rect to_desktop(Rect pixels) const;
    [[nodiscard]] bool has_pointer() const { return SDL_GetMouseFocus() == handle(); }
    // Returns how much larger than at 96 pixels an inch the display wants things drawn.
    [[nodiscard]] float display_scale() const;
    void set_full_screen(bool full);
    void set_title(const std::string& title);

    // Makes a texture with nearest-neighbour scaling. Returns null if the device cannot hold it.
    [[nodiscard]] Texture make_texture(Size size, SDL_TextureAccess access) const;
    // Makes a texture that is blended by the picture's alpha.
    [[nodiscard]] Texture make_texture(const Picture& picture) const;

private:
    struct Library {
        Library();
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
        ~Library() { SDL_Quit(); }
    };

    Library library_;
    float desktop_scale_ = 1;
    bool full_screen_ = false;
    std::unique_ptr<SDL_Window, SdlDeleter<SDL_DestroyWindow>> window_;
    std::unique_ptr<SDL_Renderer, SdlDeleter<SDL_DestroyRenderer>> renderer_;
};

}  // namespace scree
