#include "play.hpp"

#include "frame_loop.hpp"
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
    fit_to_platform(options);
    run_frames(std::make_unique<App>(options, std::move(file)));
}

void play_hourglass(PlayOptions options, int seconds) {
    options.patience = window_patience;
    fit_to_platform(options);
    auto app = std::make_unique<App>(options);
    HourglassMode::start(app->game(), seconds);
    run_frames(std::move(app));
}

}  // namespace scree
