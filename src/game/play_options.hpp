#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>

#include "gallery/network.hpp"
#include "scree/files.hpp"

namespace scree {

// Says what a web page does for the game.
struct Browser {
    std::function<void()> pick_file;
    std::string address;  // The page is at this address.
    // A gallery that serves the page gives its own address, and perhaps a scene to open.
    std::string gallery;
    std::string scene;
    bool only_shows_card = false;  // The scene's card is shown, for a vote or a report.
    bool is_handheld = false;      // Fingers are the main pointer.
};

struct PlayOptions {
    [[nodiscard]] bool is_handheld() const { return browser && browser->is_handheld; }

    Catalogue materials = builtin_materials();
    Tuning tuning{};
    // The folder holds settings and the like. With none, nothing is kept.
    std::filesystem::path user_folder{};
    std::string failure_to_open{};  // The text says why the file given at the start did not open.
    // A frame waits this long for ticks, files and jumps in time, and then leaves them to go on without it.
    // With no limit, every call has done all its work when it returns.
    std::optional<std::chrono::nanoseconds> patience{};
    bool is_embedded = false;  // The window shows only the world and a small palette.
    std::optional<Browser> browser{};
    Network network{};  // Without it there is no gallery.
};

// A window's frames wait this long, which leaves them time to draw.
inline constexpr std::chrono::milliseconds window_patience{10};

struct OpenedFile {
    std::filesystem::path path;
    Loaded contents;
};

// Returns an empty path if there is no user folder.
inline std::filesystem::path material_folder_of(const PlayOptions& options) {
    return options.user_folder.empty() ? options.user_folder : options.user_folder / "materials";
}

}  // namespace scree
