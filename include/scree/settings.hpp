#pragma once

#include <cstdint>
#include <optional>

namespace scree {

inline constexpr int tick_rate = 60;  // ticks a second

enum class Edges : std::uint8_t {
    Solid,
    Open,  // Whatever leaves the world is gone.
};

// Gravity is in units of normal gravity, with y downward. Its length is 4 at most.
struct Gravity {
    double x = 0;
    double y = 1;

    friend bool operator==(const Gravity&, const Gravity&) = default;
};

// Lets powder through the world's middle row at a steady rate: `grains` in every `seconds`.
struct Neck {
    int grains = 0;  // 0 turns the neck off.
    int seconds = 1;

    friend bool operator==(const Neck&, const Neck&) = default;
};

// The sky is a world's backdrop and its light. It changes only the look.
enum class Sky : std::uint8_t {
    Night,
    Day,
    Dusk,
    Cycle,  // Day and night take turns.
    Cave,   // All is dark but for what glows.
};

// Settings are the physical laws of one world.
struct Settings {
    Edges edges = Edges::Solid;
    Gravity gravity{};
    Neck neck{};
    bool heat = true;     // whether heat flows, and things melt and boil
    double ambient = 20;  // degrees Celsius
    bool air = true;
    bool collapse = false;  // whether solids that have no support fall as bodies
    bool flow = true;       // whether liquids have inertia and pressure, mix and soak in
    bool debris = true;     // whether what is cut off from its support, or sets with none, falls
    Sky sky = Sky::Night;
    double attraction = 0;  // the strength of gravity between masses, from 0 to 4

    friend bool operator==(const Settings&, const Settings&) = default;
};

// Changes only the settings that it names.
struct SettingsChange {
    std::optional<Edges> edges{};
    std::optional<Gravity> gravity{};
    std::optional<Neck> neck{};
    std::optional<bool> heat{};
    std::optional<double> ambient{};
    std::optional<bool> air{};
    std::optional<bool> collapse{};
    std::optional<bool> flow{};
    std::optional<bool> debris{};
    std::optional<Sky> sky{};
    std::optional<double> attraction{};

    friend bool operator==(const SettingsChange&, const SettingsChange&) = default;
};

enum class Kernel : std::uint8_t {
    Auto,      // the widest vectors that this processor has
    Portable,  // one cell at a time
};

// Tuning changes speed, never the result.
struct Tuning {
    int threads = 1;
    Kernel kernel = Kernel::Auto;
    bool sleep = true;
};

}  // namespace scree
