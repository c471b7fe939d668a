#pragma once

#include <chrono>
#include <deque>
#include <map>

#include "materials/material_facts.hpp"
#include "world.hpp"

namespace scree {

// Logs each change of a material that the player sees for the first time. The log locks nothing.
class Discoveries {
public:
    // Adds to `log` what the world has newly shown, and returns those changes.
    std::vector<Change> follow(const World& world, std::vector<std::string>& log);
    // Makes news of each material that the changes lead to, and that is not yet among those `made`.
    void announce(const std::vector<Change>& changes, std::vector<std::string>& made);
    void advance(std::chrono::nanoseconds elapsed);

    // Returns the name of each newly made material for a few seconds, and then an empty one.
    [[nodiscard]] std::string news() const { return news_.empty() ? "" : news_.front(); }

private:
    std::shared_ptr<const MaterialIndex> index_;
    std::vector<std::uint64_t> noted_;  // by entry of that index
    std::deque<std::string> news_;
    std::chrono::nanoseconds shown_for_{};
};

// Says how far a log has come.
struct DiscoveryProgress {
    DiscoveryProgress(const Catalogue& materials, const std::vector<std::string>& log);

    std::map<std::string, Change> seen;  // The log's sentences name these changes of the catalogue.
    std::size_t total = 0;
    // These have yet to be seen, and start from a basic material or from one that the log mentions.
    std::vector<Change> hints;
};

// Says whether the engine reports the change and it makes something new, so that it can be discovered.
bool can_be_discovered(const Change& change, const Material& material);

}  // namespace scree
