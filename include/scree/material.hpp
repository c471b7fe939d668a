#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace scree {

inline constexpr double density_of_air = 1.2;  // kg/m^3; a lighter gas rises

enum class State : std::uint8_t { Empty, Gas, Liquid, Powder, Solid };

// A grain is the pattern in which new cells take their shades.
enum class Grain : std::uint8_t {
    Speckle,
    Layers,
    Ripple,
    Rock,
    Brick,
    Timber,
    Crystal,
    Sheen,
    Plates,
    Coils,
    Bands
};

// A colour is packed as 0xAARRGGBB.
using Colour = std::uint32_t;

// A behaviour is code for what a material's data cannot express.
enum class Behaviour : std::uint8_t {
    None,
    Spout,
    Drain,
    Clone,
    Filter,
    Seed,
    Shoot,
    Plant,
    Climb,
    Crawl,
    Dig,
    Swim,
    Fly,
    Fan,
    Pump,
    Rocket,
    Fissile,
    Neutron,
    Laser,
    Attract,
    Repel,
    Bolt,
    Battery,
    Switch,
    Lamp,
    Heater,
    Cooler,
    Valve,
    Piston,
    HeatSensor,
    PressureSensor,
    TouchSensor,
    Diode,
    Crossing,
    And,
    Or,
    Xor,
    Not,
    Delay,
    Toggle,
    Magnet,
    Electromagnet,
    Bomb,
    Mine,
    Tornado,
    Stain,
    Bleach,
    Glue,
    Turf,
    InstantWire,
    InsulatedWire,
    PType,
    NType,
    HotSwitch,
    ColdSwitch,
    Relay,
    Wireless,
    Latch,
    Counter,
    Memory,
    Digit,
    HoldingLamp,
    Button,
    Key,
    LightSensor,
    ColourSensor,
    MaterialSensor,
    SpeedSensor,
    ColourFilter,
    Photon,
    Emitter,
    Copier,
    Converter,
    AirPump,
    Pipe,
    PortalIn,
    PortalOut,
    Belt,
    AirWall,
    GasWall,
    LiquidWall,
    PowderWall,
    PressureWall,
    Thruster,
    Accelerator,
};

// Sides are relative to gravity.
enum class Side : std::uint8_t { Any, Above, Below, Beside };

// docs/materials.md explains each field of the structs below. Later versions add fields at the ends.
// Temperatures are in degrees Celsius, chances are for one tick, and an empty name means no change.

struct PhaseChange {
    double at = 0;
    std::string into{};
    double latent = 0;  // kJ/kg

    friend bool operator==(const PhaseChange&, const PhaseChange&) = default;
};

struct Reaction {
    std::string with{};  // a material or a tag; none for a change that needs no neighbour
    std::string of{};
    Side side = Side::Any;
    double above = -273;
    double below = 10'000;
    double chance = 1;
    std::string becomes{};
    std::string makes{};  // what the neighbour becomes
    double heat = 0;      // degrees that both cells gain
    double pressure_above = -1000;
    double pressure_below = 1000;
    bool charged = false;
    double blast = 0;
    double swells = 0;     // more cells of the product; below 0, the chance that there is none
    double throws = 0;     // cells a tick
    std::string spawns{};  // a kind of actor

    friend bool operator==(const Reaction&, const Reaction&) = default;
};

struct Burning {
    double at = 300;
    double spread = 0.05;
    double ticks = 60;
    double temperature = 700;
    std::string flame = "fire";
    double flames = 0.2;
    std::string leaves{};
    double residue = 1;
    bool sealed = false;
    double burst = 0;  // cells
    double blast = 0;
    double shock = 0;
    double jolt = 0;      // cells a tick
    double scatters = 0;  // cells of `leaves`

    friend bool operator==(const Burning&, const Burning&) = default;
};

enum class CrownShape : std::uint8_t { Round, Cone, Fronds };

struct Growth {
    std::string tip = "shoot";
    std::string stem{};
    double height = 8;  // cells
    double branching = 0;
    std::string crown{};
    double crown_radius = 0;  // cells
    CrownShape crown_shape = CrownShape::Round;

    friend bool operator==(const Growth&, const Growth&) = default;
};

// A symmetry says in which orientations a rule's pictures may match.
enum class Symmetry : std::uint8_t { None, Mirror, Turns, All, Shuffled, Heading };
enum class Veer : std::uint8_t { None, Right, Back, Left };

// A rule is two pictures of 3x3 cells, in reading order. A cell is a material, a tag, "empty", "open", or one
// of "?" (anything, or unchanged), "@" (this material), "!" (any other) and "#" (any other but open). See
// docs/modding.md.
struct MoveRule {
    std::array<std::string, 9> before{"?", "?", "?", "?", "@", "?", "?", "?", "?"};
    std::array<std::string, 9> after{"?", "?", "?", "?", "?", "?", "?", "?", "?"};
    double chance = 1;
    Symmetry symmetry = Symmetry::None;
    Veer turn = Veer::None;

    friend bool operator==(const MoveRule&, const MoveRule&) = default;
};

struct Material {
    std::string name;
    std::string category{};
    std::string description{};
    State state = State::Solid;
    double density = 1000;          // kg/m^3
    std::vector<Colour> colours{};  // a ramp, from the darkest shade to the lightest
    Grain grain = Grain::Speckle;
    double repose = 34;    // degrees: the steepest slope at which a powder rests
    double viscosity = 0;  // A liquid runs like water at 0, and like honey at 0.8.
    bool flutters = false;
    std::vector<std::string> tags{};

    std::optional<double> temperature{};
    double conductivity = 1;      // W/(m K)
    double heat_capacity = 1000;  // J/(kg K)
    bool steady = false;
    std::optional<PhaseChange> heated{};
    std::optional<PhaseChange> cooled{};
    bool remembers = false;

    double lifetime = 0;  // ticks
    std::string leaves{};
    double residue = 1;
    std::optional<Burning> burns{};
    std::string crushed{};
    std::vector<Reaction> reactions{};
    Behaviour behaviour = Behaviour::None;
    std::string of{};
    double pace = 0.25;
    std::optional<Growth> grows{};
    double strength = 30;
    std::vector<MoveRule> rules{};
    double bounce = 0;                   // the share of a blow's speed that it gives back
    std::vector<std::string> aliases{};  // everyday words by which a search finds it

    friend bool operator==(const Material&, const Material&) = default;
};

// A catalogue lists the materials that a world may hold, in palette order and without `empty`.
using Catalogue = std::vector<Material>;

}  // namespace scree
