#pragma once

#include <atomic>
#include <deque>
#include <filesystem>
#include <map>
#include <memory>
#include <vector>

#include "assets.hpp"
#include "save_file.hpp"
#include "worker_queue.hpp"

namespace scree {

enum class Shelf : std::uint8_t { Examples, Puzzles, Saves, Recent, Stamps };

// A scene or a stamp in the browser: built in, or a file.
struct LibraryItem {
    [[nodiscard]] Loaded load(const Catalogue& materials) const;

    std::string name;
    const assets::File* built_in = nullptr;
    std::filesystem::path file{};
    std::filesystem::file_time_type written{};
};

std::vector<LibraryItem> items_of(std::span<const assets::File> built_in);
// Leaves out those that have gone.
std::vector<LibraryItem> items_of(const std::vector<std::filesystem::path>& files);

// Makes thumbnails in the background, and keeps them. Those of the examples take long, so they are also kept
// on disk.
class ThumbnailCache {
public:
    struct Card {
        std::atomic<bool> ready = false;  // the rest is not to be read before
        Preview preview;
        std::string problem;
    };

    // With an empty folder, nothing is kept on disk.
    ThumbnailCache(Catalogue materials, const std::filesystem::path& user_folder);

    // For the cards that are asked for from now on.
    void use(Catalogue materials);

    // The best that there is so far: an example has a card of its start until it has been played.
    const Card& card_of(const LibraryItem& item);
    [[nodiscard]] bool is_busy() const;

private:
    struct Entry {
        Card first;
        Card played;  // only of an example
    };
    struct Example;

    // Both run on the reader's thread.
    void find_example(const std::shared_ptr<Example>& example);
    void play_example(const std::shared_ptr<Example>& example);
    static Job draw_played(std::shared_ptr<Example> example);

    std::shared_ptr<const Catalogue> materials_;  // shared with the jobs that have yet to run
    std::filesystem::path folder_;
    std::map<std::tuple<const assets::File*, std::filesystem::path, std::filesystem::file_time_type>, Entry>
        entries_;
    std::deque<WorkerQueue> players_;  // of the examples, which would hold up the other shelves
    std::size_t next_player_ = 0;
    WorkerQueue reader_{0};  // the player is waiting for it; last, since it gives the others their jobs
};

}  // namespace scree
