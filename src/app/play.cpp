#include "play.hpp"

#include "app.hpp"
#include "material_folder.hpp"
#include "raw_files.hpp"

namespace scree {

std::filesystem::path platform_user_folder() {
    return user_data_folder() / "scree";
}

std::filesystem::path material_folder_of(const PlayOptions& options) {
    return options.user_folder.empty() ? options.user_folder : options.user_folder / "materials";
}

Catalogue materials_at_start(const PlayOptions& options) {
    return MaterialFolder(material_folder_of(options), options.materials).all();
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
