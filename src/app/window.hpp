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

// SDL, its window and its renderer.
class Window {
public:
    // Smaller than `wanted` if the desktop is. Throws Error if there is no display.
    Window(Size wanted, Size least);

    [[nodiscard]] SDL_Window* handle() const { return window_.get(); }
    [[nodiscard]] SDL_Renderer* renderer() const { return renderer_.get(); }
    [[nodiscard]] Size size() const;
    void set_title(const std::string& title);

    // Scaled nearest-neighbour. Null if the device cannot hold it.
    [[nodiscard]] Texture make_texture(Size size, SDL_TextureAccess access) const;
    // Blended by its alpha.
    [[nodiscard]] Texture make_texture(const Picture& picture) const;

private:
    struct Library {
        Library();
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
        ~Library() { SDL_Quit(); }
    };

    Library library_;
    std::unique_ptr<SDL_Window, SdlDeleter<SDL_DestroyWindow>> window_;
    std::unique_ptr<SDL_Renderer, SdlDeleter<SDL_DestroyRenderer>> renderer_;
};

}  // namespace scree
