#pragma once

#include "puzzle.hpp"

namespace scree {

// Watches a puzzle's run, to tell when waiting longer is unlikely to help. It is only advice: the run goes
// on, and may still be won.
class AttemptWatch {
public:
    enum class Verdict : std::uint8_t { Open, AtRest, NoNearer };

    // Call after each tick.
    void follow(const Puzzle& puzzle, const Sandbox& sandbox);
    [[nodiscard]] Verdict verdict() const { return verdict_; }

private:
    struct Sample {
        MaterialId material;
        bool is_live;
        double celsius;
        double pressure;
    };

    // Takes new samples, and returns whether they differ from the last by more than a few stray grains.
    bool has_stirred(const Sandbox& sandbox);

    std::vector<Sample> samples_;
    std::int64_t least_shortfall_ = std::numeric_limits<std::int64_t>::max();  // cells
    std::uint64_t still_ticks_ = 0;
    std::uint64_t fruitless_ticks_ = 0;
    Verdict verdict_ = Verdict::Open;
};

}  // namespace scree
