#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace scree {

enum class State : std::uint8_t { Empty, Gas, Liquid, Powder, Solid };

// The pattern in which new cells take their shades.
enum class Grain : std::uint8_t { Speckle, Layers, Ripple, Rock, Brick, Timber };

// 0xAARRGGBB.
using Colour = std::uint32_t;

// docs/materials.md explains each field. Later versions add fields at the end.
struct Material {
    std::string name;
    std::string category{};
    std::string description{};
    State state = State::Solid;
    double density = 1000;          // kg/m^3
    std::vector<Colour> colours{};  // a ramp, from the darkest shade to the lightest
    Grain grain = Grain::Speckle;
    double repose = 34;    // degrees: the steepest slope at which a powder rests
    double viscosity = 0;  // of a liquid: 0 runs like water, 0.8 like honey

    friend bool operator==(const Material&, const Material&) = default;
};

// The materials of a world, in palette order and without `empty`.
using Catalogue = std::vector<Material>;

}  // namespace scree
