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

    // A patch holds the changes to one array, by lines of 64 bytes.
    struct Patch {
        // Notes how the two lines differ, and makes the old one like the new.
        void note(std::ptrdiff_t offset, std::uint8_t* old, const std::uint8_t* fresh);
        void put_back(std::uint8_t* array) const;
        // Returns a copy, and leaves this patch empty with its memory.
        Patch take();

        std::vector<std::uint32_t> lines;
        std::vector<std::uint8_t> masks;  // Each has a bit for every word of its line that changed.
        std::vector<std::uint64_t> words;
    };

    WorldHeader header_;
    std::size_t planes_ = 0;  // The patch touches only this many planes.
    Patch cells_;
    Patch air_;
};

// Follows a world from tick to tick, by comparing it with a copy.
class ReverseStepMaker {
public:
    ReverseStepMaker(World& world, StateId state);

    // Returns nothing across a change of size or of materials, after which this maker is of no more use.
    std::optional<ReverseStep> after_a_tick(World& world, StateId state);

private:
    // The area is whole tiles.
    void compare(World& world, Rect area);

    Grid cells_;
    Air air_;
    // A tick's patches grow here, so that their memory is used again and a step gets only what it needs.
    ReverseStep::Patch cell_patch_;
    ReverseStep::Patch air_patch_;
    WorldHeader header_;
    StateId state_;
    std::size_t planes_;  // the most planes that the world has had in use
};

// Keeps the reverse steps that lead back from about where the player has rewound to.
class ReverseSteps {
public:
    // Half of this holds all the steps of one route in the heaviest 1080p scenes. A 32-bit program,
    // as in a browser, has too little room for that.
    static constexpr std::size_t most_bytes = std::size_t{sizeof(void*) < 8 ? 256 : 640} << 20;

    // Past `most_bytes`, the steps that are furthest from the tick `near` are dropped.
    void add(std::vector<ReverseStep>&& steps, std::uint64_t near);
    void clear() { *this = {}; }

    // Gives the earliest state, no earlier than `tick`, that the steps lead to within so many bytes. It takes
    // one step at least, if there is one.
    [[nodiscard]] StateId reach(StateId from, std::uint64_t tick,
                                std::size_t bytes = std::numeric_limits<std::size_t>::max()) const;
    // The kept steps must lead from `from` to `to`.
    [[nodiscard]] World rewind(World&& world, StateId from, StateId to) const;
    [[nodiscard]] std::size_t bytes_between(StateId from, StateId to) const;

private:
    std::map<StateId, ReverseStep> steps_;
    std::size_t bytes_ = 0;
};

}  // namespace scree
