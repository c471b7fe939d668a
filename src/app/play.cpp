#include "play.hpp"

#include "app.hpp"

namespace scree {

std::filesystem::path platform_user_folder() {
    const std::unique_ptr<char, SdlDeleter<SDL_free>> path(SDL_GetPrefPath("", "scree"));
    return path ? path.get() : "";
}

void play(const PlayOptions& options, std::optional<OpenedFile> file) {
    App app(options, std::move(file));
    app.run();
}

void play_hourglass(const PlayOptions& options, int seconds) {
    App app(options);
    app.game().start_timer(seconds);
    app.run();
}

}  // namespace scree
