#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "assets.hpp"
#include "scree/files.hpp"

namespace scree {

enum class Shelf : std::uint8_t { Examples, Games, Puzzles, Saves, Recent, Stamps };

// An item is a scene or a stamp in the browser, either built in or a file.
struct LibraryItem {
    [[nodiscard]] Loaded load(const Catalogue& materials) const;

    std::string name;
    const assets::File* built_in = nullptr;
    std::filesystem::path file{};
    std::filesystem::file_time_type written{};
    std::optional<std::uint64_t> seed{};
};

// These read a built-in scene's words without loading the scene, which would take far longer.
std::string_view title_of(const assets::File& built_in);
std::string_view description_of(const assets::File& built_in);

std::vector<LibraryItem> items_of(std::span<const assets::File> built_in);
// Leaves out files that no longer exist.
std::vector<LibraryItem> items_of(const std::vector<std::filesystem::path>& files);

}  // namespace scree
