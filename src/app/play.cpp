#include "play.hpp"

#include "app.hpp"

namespace scree {

void play(const PlayOptions& options, std::optional<OpenedFile> file) {
    App app(options);
    if (file) app.game().adopt(std::move(file->contents), file->path);
    app.run();
}

void play_hourglass(const PlayOptions& options, int seconds) {
    App app(options);
    app.game().start_timer(seconds);
    app.run();
}

}  // namespace scree
