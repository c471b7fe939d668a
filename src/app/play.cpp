#include "play.hpp"

#include "app.hpp"
#include "materials/material_folder.hpp"
#include "modes/hourglass_mode.hpp"
#include "raw_files.hpp"

namespace scree {

std::filesystem::path platform_user_folder() {
    return user_data_folder() / "scree";
}

Catalogue materials_at_start(const PlayOptions& options) {
    return MaterialFolder(material_folder_of(options), options.materials).all();
}

void play(PlayOptions options, std::optional<OpenedFile> file) {
    options.patience = window_patience;
    App app(options, std::move(file));
    app.run();
}

void play_hourglass(PlayOptions options, int seconds) {
    options.patience = window_patience;
    App app(options);
    HourglassMode::start(app.game(), seconds);
    app.run();
}

}  // namespace scree
