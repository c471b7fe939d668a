#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scree/geometry.hpp"
#include "scree/material.hpp"

namespace scree {

using SpeciesId = std::uint8_t;

enum class Gait : std::uint8_t { Walk, Hop, Fly, Swim, Drift, Roll, Steered };

// A sprite faces right, and stands on the middle of its bottom row.
struct Sprite {
    // Returns 0 where the sprite is clear. `variety` picks among the colours that a letter may have.
    [[nodiscard]] Colour colour(std::size_t frame, Point cell, unsigned variety) const;

    Size size;
    // The first frame stands still, and the others take turns in motion. Each holds its rows end to end.
    std::vector<std::string> frames;
    std::vector<std::pair<char, std::vector<Colour>>> inks;
};

// A species is a kind of actor. docs/actors.md explains the keys. Times are in ticks, and speeds in cells a
// tick.
struct Species {
    std::string name{};
    std::string description{};
    std::vector<std::string> aliases{};
    Sprite sprite{};
    Gait gait = Gait::Walk;
    double speed = 0.2;
    double sight = 40;  // cells
    bool climbs = false;
    bool floats = true;
    bool amphibious = false;
    bool shelters = false;
    bool glows = false;
    bool fragile = false;
    bool infects = false;
    std::vector<std::string> eats{};
    std::vector<std::string> hunts{};
    double stamina = 0;  // It starves this long after it was full, or never if this is 0.
    double meal = 0.1;   // the share of its stamina that a cell of food gives
    double breeds = 0;   // It has young this often, or never if this is 0.
    double litter = 1;
    double crowd = 6;  // It does not breed with this many of its kind in sight.
    double lifespan = 0;
    std::vector<std::string> leaves{};
    std::string lays{};
    double fuse = 0;     // If this is not 0, it ends at this age by setting light to what it leaves.
    double bite = 0.12;  // the share of the player's health that it takes

    // These have a bit for each species.
    std::uint64_t prey = 0;
    std::uint64_t predators = 0;
};

// The species are in palette order.
std::span<const Species> all_species();
// Throws Error, suggesting the nearest name, if there is no such species.
SpeciesId species_id_of(std::string_view name);

}  // namespace scree
