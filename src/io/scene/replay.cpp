#include "replay.hpp"

#include "disk.hpp"
#include "scene.hpp"

namespace scree {

void save_replay(const Replay& replay, const std::filesystem::path& file) {
    naming(file.string(), [&] {
        if (extension_of(file) != ".json")
            throw Error("a replay is a text scene: its name must end in .json");
        Sandbox start(replay.start.rebuild());
        start.about() = replay.about;
        const std::string text = write_scene(start, replay.commands);
        start.schedule(replay.commands);  // Scheduling refuses whatever a reader would.
        write_file(file, text);
    });
}

}  // namespace scree
