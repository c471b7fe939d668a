#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "scree/command.hpp"
#include "scree/error.hpp"
#include "scree/material.hpp"
#include "scree/settings.hpp"
#include "text.hpp"

namespace scree {

// How files and the command line spell an enum's values, in the enum's order.
template <class Enum, std::size_t Count>
struct Names {
    std::array<std::string_view, Count> spellings;

    [[nodiscard]] constexpr std::string_view of(Enum value) const {
        return spellings[static_cast<std::size_t>(value)];
    }

    [[nodiscard]] Enum parse(std::string_view name) const {
        const auto found = std::ranges::find(spellings, folded(name));
        if (found == spellings.end()) {
            throw Error(fmt::format("{} is not one of: {}", in_quotes(name), fmt::join(spellings, ", ")));
        }
        return static_cast<Enum>(found - spellings.begin());
    }
};

inline constexpr Names<State, 5> state_names{{"empty", "gas", "liquid", "powder", "solid"}};
inline constexpr Names<Grain, 8> grain_names{
    {"speckle", "layers", "ripple", "rock", "brick", "timber", "crystal", "sheen"}};
inline constexpr Names<Behaviour, 40> behaviour_names{{"none",
                                                       "spout",
                                                       "drain",
                                                       "clone",
                                                       "filter",
                                                       "seed",
                                                       "shoot",
                                                       "plant",
                                                       "climb",
                                                       "crawl",
                                                       "dig",
                                                       "swim",
                                                       "fly",
                                                       "fan",
                                                       "pump",
                                                       "rocket",
                                                       "fissile",
                                                       "neutron",
                                                       "laser",
                                                       "attract",
                                                       "repel",
                                                       "bolt",
                                                       "battery",
                                                       "switch",
                                                       "lamp",
                                                       "heater",
                                                       "cooler",
                                                       "valve",
                                                       "piston",
                                                       "heat sensor",
                                                       "pressure sensor",
                                                       "touch sensor",
                                                       "diode",
                                                       "crossing",
                                                       "and",
                                                       "or",
                                                       "xor",
                                                       "not",
                                                       "delay",
                                                       "toggle"}};
inline constexpr Names<Facing, 8> facing_names{
    {"right", "down right", "down", "down left", "left", "up left", "up", "up right"}};
inline constexpr Names<JointKind, 6> joint_names{{"none", "pin", "hinge", "rope", "motor", "generator"}};
inline constexpr Names<Side, 4> side_names{{"any", "above", "below", "beside"}};
inline constexpr Names<Symmetry, 6> symmetry_names{{"none", "mirror", "turns", "all", "shuffled", "heading"}};
inline constexpr Names<Veer, 4> veer_names{{"none", "right", "back", "left"}};
inline constexpr Names<Edges, 2> edges_names{{"solid", "open"}};

}  // namespace scree
