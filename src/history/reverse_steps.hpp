#pragma once

#include <map>
#include <vector>

#include "timeline.hpp"

namespace scree {

// A reverse step turns a world back into what it was one tick earlier. It is a reverse delta: it holds the
// old value of each word that the tick changed.
class ReverseStep {
public:
    [[nodiscard]] std::size_t bytes() const;

    StateId from;
    StateId to;

private:
    friend class ReverseStepMaker;
    friend class ReverseSteps;

    static constexpr std::size_t line_words = 8;

    // This holds the changes to one array, by lines of 64 bytes.
    struct Patch {
        // Notes how the two lines differ, and makes the old one like the new.
        void note(std::ptrdiff_t offset, std::uint8_t* old, const std::uint8_t* fresh);
        void put_back(std::uint8_t* array) const;

        std::vector<std::uint32_t> lines;
        std::vector<std::uint8_t> masks;  // Each has a bit for every word of its line that changed.
        std::vector<std::uint64_t> words;
    };

    WorldHeader header_;
    std::size_t planes_ = 0;  // The patch is within so many planes.
    Patch cells_;
    Patch air_;
};

// Follows a world from tick to tick, by comparing it with a copy.
class ReverseStepMaker {
public:
    ReverseStepMaker(World& world, StateId state);

    // There is none across a change of size or of materials, after which this maker is of no more use.
    std::optional<ReverseStep> after_a_tick(World& world, StateId state);

private:
    void compare(World& world, Tile tile, ReverseStep& step);

    Grid cells_;
    Air air_;
    WorldHeader header_;
    StateId state_;
    std::size_t planes_;  // The world has had at most so many in use.
};

// Keeps the reverse steps that lead back from about where the player has rewound to.
class ReverseSteps {
public:
    static constexpr std::size_t most_bytes = std::size_t{256} << 20;

    // If there are too many, those that are furthest from the tick `near` go.
    void add(std::vector<ReverseStep> steps, std::uint64_t near);
    void clear() { *this = {}; }

    // Gives the earliest state, no earlier than `tick`, that the steps lead to within so many bytes. It takes
    // one step at least, if there is one.
    [[nodiscard]] StateId reach(StateId from, std::uint64_t tick,
                                std::size_t bytes = std::numeric_limits<std::size_t>::max()) const;
    // The steps must lead from the one state to the other.
    [[nodiscard]] World rewind(World&& world, StateId from, StateId to) const;
    [[nodiscard]] std::size_t bytes_between(StateId from, StateId to) const;

private:
    std::map<StateId, ReverseStep> steps_;
    std::size_t bytes_ = 0;
};

}  // namespace scree
