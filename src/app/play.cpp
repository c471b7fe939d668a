#include "play.hpp"

#include "frame_loop.hpp"
#include "http.hpp"
#include "materials/material_folder.hpp"
#include "modes/hourglass_mode.hpp"
#include "raw_files.hpp"

namespace scree {
namespace {

void fit_to_window(PlayOptions& options) {
    options.patience = window_patience;
    options.network = start_exchange;
    fit_to_platform(options);
}

}  // namespace

std::filesystem::path platform_user_folder() {
    return user_data_folder() / "scree";
}

Catalogue materials_at_start(const PlayOptions& options) {
    return MaterialFolder(material_folder_of(options), options.materials).all();
}

void play(PlayOptions options, std::optional<OpenedFile> file) {
    fit_to_window(options);
    run_frames(std::make_unique<App>(options, std::move(file)));
}

void play_hourglass(PlayOptions options, int seconds) {
    fit_to_window(options);
    auto app = std::make_unique<App>(options);
    HourglassMode::start(app->game(), seconds);
    run_frames(std::move(app));
}

}  // namespace scree
