#pragma once

#include <atomic>
#include <deque>
#include <filesystem>
#include <map>
#include <memory>
#include <vector>

#include "library.hpp"
#include "save/save_file.hpp"
#include "threads/worker_queue.hpp"

namespace scree {

// Makes thumbnails in the background, and keeps them. Those of the examples take long, so they are also kept
// on disk.
class ThumbnailCache {
public:
    struct Card {
        std::atomic<bool> ready = false;  // The other fields must not be read until this is set.
        Preview preview;
        std::string problem;
    };

    // With an empty folder, nothing is kept on disk.
    ThumbnailCache(Catalogue materials, const std::filesystem::path& user_folder);

    // Sets the materials for the cards that are asked for from now on.
    void use(Catalogue materials);

    // Returns the best card so far: an example has a card of its start until it has been played.
    const Card& card_of(const LibraryItem& item);
    [[nodiscard]] bool is_busy() const;

private:
    struct Entry {
        Card first;
        Card played;  // Only an example has this card.
    };
    struct Example;

    // Both run on the reader's thread.
    void find_example(const std::shared_ptr<Example>& example);
    void play_example(const std::shared_ptr<Example>& example);
    static Job draw_played(std::shared_ptr<Example> example);

    std::shared_ptr<const Catalogue> materials_;  // Jobs that have yet to run share the catalogue.
    std::filesystem::path folder_;
    std::map<std::tuple<const assets::File*, std::filesystem::path, std::filesystem::file_time_type>, Entry>
        entries_;
    // Examples are played on these queues, or they would hold up the other shelves.
    std::deque<WorkerQueue> players_;
    std::size_t next_player_ = 0;
    // The reader has normal priority, since the player waits for it. It is declared last, since it gives the
    // other queues their jobs.
    WorkerQueue reader_{0};
};

}  // namespace scree
