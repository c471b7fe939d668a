#pragma once

#include <chrono>
#include <optional>
#include <span>

#include "materials/material_facts.hpp"
#include "scree/sandbox.hpp"
#include "tick_clock.hpp"

namespace scree {

// Says whether the material does something to loose matter and to people, apart from its changes.
bool has_work_to_show(const Material& material);

// Plays one change of a material over and over in a small world, for the encyclopedia.
class Demonstration {
public:
    static constexpr Size size{82, 48};
    static constexpr std::uint64_t ticks_a_showing = 240;

    // The panel calls one of these on each frame in which it shows the picture. Otherwise the world stands
    // still.
    void show(const Change& change, const Catalogue& materials);
    void show_species(const std::string& name, const Catalogue& materials);
    void advance(std::chrono::nanoseconds elapsed);
    void step();

    [[nodiscard]] bool is_running() const { return frames_unseen_ < 2; }
    [[nodiscard]] Sandbox* sandbox() { return sandbox_ ? &*sandbox_ : nullptr; }
    // Returns the change of a page whose turn it is. A new page starts from its first.
    [[nodiscard]] const Change& next_of(std::span<const Change> changes);

private:
    void restart();
    void stage_change();
    void stage_reaction(const Material& material, const Reaction& reaction);
    void stage_work(const Material& material);
    void stage_species();
    void heap(const std::string& material, Ink ink = {});
    void drop(const std::string& material, Ink ink = {});

    std::optional<Sandbox> sandbox_;
    Catalogue materials_;
    Change change_;
    std::string species_;
    std::vector<Paint> upkeep_;  // These keep the conditions up, once the scene has been seen for a moment.
    std::uint64_t showings_ = 0;
    Change first_of_page_;
    std::uint64_t showings_before_page_ = 0;
    int frames_unseen_ = 2;
    TickClock clock_;
};

}  // namespace scree
