#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "play/bindings.hpp"
#include "scree/geometry.hpp"
#include "scree/material.hpp"
#include "threads/worker_queue.hpp"

namespace scree {

enum class ThemeChoice : std::uint8_t { System, Dark, Light };
enum class WhenSlow : std::uint8_t { Ask, Halve, Nothing };

// Preferences are kept from one run to the next.
struct Preferences {
    static constexpr double least_scale = 0.75;
    static constexpr double most_scale = 3;
    static constexpr int most_grid = 256;  // cells

    ThemeChoice theme = ThemeChoice::System;
    double scale = 1;  // The panels are scaled by this, on top of the display's own scale.
    Size window{};     // The size is zero until it is known.
    bool full_screen = false;
    bool light = true;
    bool flashes = true;  // Blasts flash, and shake the view.
    bool muted = false;
    double volume = 0.5;  // from 0 to 1
    bool signs = true;
    bool minimap = true;
    bool paused_sign = true;
    bool grid = false;
    bool snap = false;
    int grid_cells = 8;
    WhenSlow when_slow = WhenSlow::Ask;
    bool toured = false;
    bool simple = false;  // Only the essentials are shown. A first start sets this, so older files lack it.
    std::vector<std::string> solved{};  // Solved puzzles are listed by their case-folded titles.
    // Those that have earned more than one star are listed again.
    std::vector<std::string> two_stars{};
    std::vector<std::string> three_stars{};
    Bindings bindings = usual_bindings;
    std::string author{};
    std::string site{};  // Links lead to the copy of the game for browsers at this address.
    std::string gallery{};
    std::vector<std::string>
        gallery_keys{};  // Each is an address, a space and a key. The first for an address counts.
    std::vector<std::string> favourites{};
    std::vector<std::string>
        discoveries{};                // The changes that the player has seen, in words, the oldest first.
    std::vector<std::string> made{};  // The player has been told of making these materials.
    // Recent items are listed with the latest first.
    std::vector<std::string> recent_materials{};
    std::vector<std::string> recent_files{};
    std::vector<Colour> recent_colours{};

    friend bool operator==(const Preferences&, const Preferences&) = default;
};

// Completes an address as people type it, and drops any fragment. A blank one stays empty.
std::string web_address(std::string_view typed);

template <class Value>
void note_recent(std::vector<Value>& list, const Value& latest) {
    constexpr std::size_t most = 16;
    std::erase(list, latest);
    list.insert(list.begin(), latest);
    list.resize(std::min(list.size(), most));
}

// Several games may share the file, so each writes only what it has changed.
class PreferenceFile {
public:
    // With an empty folder, nothing is read or written.
    explicit PreferenceFile(const std::filesystem::path& folder);
    PreferenceFile(const PreferenceFile&) = delete;
    PreferenceFile& operator=(const PreferenceFile&) = delete;
    ~PreferenceFile() { writer_.finish(); }

    // Returns the defaults if the file is absent or damaged.
    [[nodiscard]] const Preferences& kept() const { return kept_; }
    // Says whether this is a first start: settings can be kept, and there were none.
    [[nodiscard]] bool is_new() const { return is_new_; }
    // Returns why the file could not be used, or an empty text if it could.
    [[nodiscard]] const std::string& problem() const { return problem_; }
    // Writes the preferences in the background, if they have changed.
    void keep(const Preferences& preferences);
    // Returns the cause once each time that writing starts to fail.
    std::optional<std::string> take_failure();

private:
    void write(const Preferences& preferences);

    std::filesystem::path file_;
    Preferences kept_;
    std::string problem_;
    bool is_new_ = false;
    // The members below belong to the writer's thread, unless that is idle.
    Preferences written_;  // This game had these preferences at its last write.
    std::optional<std::string> failure_;
    bool failing_ = false;
    WorkerQueue writer_{0};  // The priority is normal, since quitting waits for the writer.
};

}  // namespace scree
