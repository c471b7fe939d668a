#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace scree {

class Game;

// The tour shows a new player a few cards. Each asks for one thing, and gives way to the next when that is
// done.
class Tour {
public:
    enum class Subject : std::uint8_t { World, Palette, Tools, Timeline, Menus };
    struct Stop {
        std::string_view title;
        std::string_view text;
        Subject subject;
        std::string_view unfolded_text{};  // The full layout has things in other places.
    };
    static constexpr int length = 5;

    void start(const Game& game);
    void next(const Game& game);
    void end() { index_.reset(); }
    // Call after each frame.
    void follow(const Game& game);

    // Returns null while there is no tour.
    [[nodiscard]] const Stop* stop() const;
    [[nodiscard]] int index() const { return index_.value_or(0); }

private:
    std::optional<int> index_;
    std::uint64_t changes_ = 0;  // The history had this count of changes when last seen.
};

}  // namespace scree
