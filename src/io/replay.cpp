#include "replay.hpp"

#include "disk.hpp"
#include "scene.hpp"

namespace scree {

std::uint64_t save_replay(const History& history, const std::filesystem::path& file) {
    return naming(file.string(), [&] {
        if (extension_of(file) != ".json")
            throw Error("a replay is a text scene: its name must end in .json");
        History::Replay replay = history.replay();
        const std::string text = write_scene(replay.start, replay.commands);
        replay.start.schedule(std::move(replay.commands));  // refuses what a reader would
        write_file(file, text);
        return history.sandbox().tick() - replay.start.tick();
    });
}

}  // namespace scree
