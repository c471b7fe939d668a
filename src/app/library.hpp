#pragma once

#include <atomic>
#include <filesystem>
#include <map>
#include <memory>
#include <vector>

#include "assets.hpp"
#include "background.hpp"
#include "save_file.hpp"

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

// Makes thumbnails in the background, and keeps them.
class Library {
public:
    struct Card {
        std::atomic<bool> ready = false;  // the rest is not to be read before
        Preview preview;
        std::string problem;
    };

    explicit Library(Catalogue materials) { use(std::move(materials)); }

    // For the cards that are asked for from now on.
    void use(Catalogue materials);

    const Card& card_of(const LibraryItem& item);
    [[nodiscard]] bool is_busy() const { return !reader_.is_idle() || !player_.is_idle(); }

private:
    std::shared_ptr<const Catalogue> materials_;  // shared with the jobs that have yet to run
    std::map<std::tuple<const assets::File*, std::filesystem::path, std::filesystem::file_time_type>, Card>
        cards_;
    Background reader_;
    Background player_;  // for the examples, which take long enough to hold up the other shelves
};

}  // namespace scree
