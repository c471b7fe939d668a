#pragma once

#include <chrono>
#include <optional>

#include "draft.hpp"
#include "scree/sandbox.hpp"
#include "tick_clock.hpp"

namespace scree {

// Runs the small world beside the editor's form, where a draft is poured or planted, and can be played with.
class PreviewWorld {
public:
    static constexpr Size size{96, 96};

    enum class Brush : std::uint8_t { Draft, Other, Heat, Cool, Erase };

    // Applies the new definition. What the player has drawn stays, and follows it.
    void try_out(const Invention& invention);
    void restart();
    void advance(std::chrono::nanoseconds elapsed);
    void draw(Point from, Point to, bool erasing);

    // Returns null until there has been something to try.
    [[nodiscard]] Sandbox* sandbox() { return sandbox_ ? &*sandbox_ : nullptr; }
    [[nodiscard]] bool is_running() const { return sandbox_ && !paused; }

    Brush brush = Brush::Draft;
    std::string other = "fire";  // Brush::Other paints this material.
    bool paused = false;

private:
    enum class Layout : std::uint8_t { Fountain, Vent, Blocks, Seeds, Arena, Soup };

    // The starting scene depends only on these fields.
    struct Staging {
        Layout layout;
        std::string partner;  // This material fills the basin.
        Grain grain;
        std::vector<MoveRule> rules;

        friend bool operator==(const Staging&, const Staging&) = default;
    };

    static Staging staging_for(const Invention& invention);
    void paint(const Shape& shape, const std::string& material, double coverage = 1);
    void build_scenery();
    void step();

    std::optional<Sandbox> sandbox_;
    Catalogue materials_;
    std::string name_;
    Staging staging_{};
    bool drawn_in_ = false;
    std::uint64_t starts_ = 0;
    TickClock clock_;
};

}  // namespace scree
