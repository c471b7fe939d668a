#pragma once

#include "enum_names.hpp"
#include "scree/command.hpp"
#include "scree/material.hpp"
#include "scree/settings.hpp"

// These tables give the spellings of the public enums in files and on the command line.
namespace scree {

inline constexpr Names<State, 5> state_names{{"empty", "gas", "liquid", "powder", "solid"}};
inline constexpr Names<Grain, 11> grain_names{{"speckle", "layers", "ripple", "rock", "brick", "timber",
                                               "crystal", "sheen", "plates", "coils", "bands"}};
inline constexpr Names<CrownShape, 3> crown_shape_names{{"round", "cone", "fronds"}};
inline constexpr Names<Facing, 8> facing_names{
    {"right", "down right", "down", "down left", "left", "up left", "up", "up right"}};
inline constexpr Names<JointKind, 12> joint_names{{"none", "pin", "hinge", "rope", "motor", "generator",
                                                   "slider", "spring", "weld", "gear", "pulley", "rod"}};
inline constexpr Names<Side, 4> side_names{{"any", "above", "below", "beside"}};
inline constexpr Names<Symmetry, 6> symmetry_names{{"none", "mirror", "turns", "all", "shuffled", "heading"}};
inline constexpr Names<Veer, 4> veer_names{{"none", "right", "back", "left"}};
inline constexpr Names<Edges, 2> edges_names{{"solid", "open"}};
inline constexpr Names<Sky, 5> sky_names{{"night", "day", "dusk", "cycle", "cave"}};

}  // namespace scree
