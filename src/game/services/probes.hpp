#pragma once

#include <deque>
#include <vector>

#include "scree/sandbox.hpp"

namespace scree {

// A probe keeps a cell's recent past, to be graphed. Probes are the player's instruments, and not part of the
// world.
class Probes {
public:
    static constexpr std::size_t most = 8;
    static constexpr std::uint64_t span = 600;  // ticks

    struct Sample {
        std::uint64_t tick;
        double temperature;
        double pressure;
        bool charged;
    };
    struct Probe {
        Point at;
        std::deque<Sample> samples{};
        std::string material{};
    };

    // Removes a probe within `slack` cells, or else pins one, in place of the oldest if need be. An empty
    // cell gives way to a conductor within two cells, since a wire is hard to hit.
    void pin_or_remove(Point cell, int slack, bool only_remove, const Sandbox& sandbox);
    // Call after each step or jump. Samples from a future that has been left are dropped.
    void sample(const Sandbox& sandbox);
    [[nodiscard]] const std::vector<Probe>& all() const { return probes_; }

private:
    std::vector<Probe> probes_;
};

}  // namespace scree
