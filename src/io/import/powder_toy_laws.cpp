#include "powder_toy_laws.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numbers>

namespace scree::powder_toy {
namespace {

enum GravityMode : int { Down, None, Inward, Custom };
// Radial gravity becomes one great mass in the middle. The attraction is weak, so that little else counts.
constexpr double radial_attraction = 0.05;
constexpr double radial_mass =
    130 * 60 * std::numbers::pi / radial_attraction;  // It pulls normally at 130 cells.

Gravity read_gravity(const BsonDocument& save, Notes& notes) {
    const int mode = save.whole("gravityMode").value_or(Down);
    if (mode == None || mode == Inward) return {0, 0};
    if (mode != Custom) return {};
    const Gravity given{save.real("customGravityX").value_or(0), save.real("customGravityY").value_or(0)};
    const double length = std::hypot(given.x, given.y);
    if (!std::isfinite(length)) throw Error("the save is damaged: its gravity is not a number");
    if (length <= limits::gravity) return given;
    notes.push_back(fmt::format("gravity was weakened to {} times the normal", limits::gravity));
    return {given.x / length * limits::gravity, given.y / length * limits::gravity};
}

Edges read_edges(const BsonDocument& save, bool is_stamp, Notes& notes) {
    enum Mode : int { Void, Solid, Loop };
    const int mode = save.whole("edgeMode").value_or(Void);
    if (mode == Loop) notes.emplace_back("edges that wrap around became solid");
    if (mode == Solid || mode == Loop) return Edges::Solid;
    // A stamp was cut out of a larger scene, and what it stood on stayed behind.
    if (is_stamp) notes.emplace_back("a stamp has no floor of its own, so its edges are solid");
    return is_stamp ? Edges::Solid : Edges::Open;
}

bool read_air(const BsonDocument& save, Notes& notes) {
    enum Mode : int { On, NoPressure, NoVelocity, Off, Frozen };
    const int mode = save.whole("airMode").value_or(On);
    if (mode == NoPressure) notes.emplace_back("the air had no pressure there, and has here");
    if (mode == NoVelocity) notes.emplace_back("the air had no wind there, and has here");
    if (mode == Frozen) notes.emplace_back("the air was frozen as it stood there, and is off here");
    // Each block has two bytes. The high one counts pairs of units of pressure, from 128 for none.
    const std::string_view pressures = save.binary("pressMap").value_or("");
    bool is_pressed = false;
    for (std::size_t at = 1; at < pressures.size(); at += 2)
        is_pressed = is_pressed || std::abs(static_cast<std::uint8_t>(pressures[at]) - 128) > 2;
    if (is_pressed && mode != Off) notes.emplace_back("the air's saved pressure was left out");
    return mode != Off && mode != Frozen;
}

}  // namespace

Settings read_laws(const BsonDocument& save, bool is_stamp, Notes& notes) {
    constexpr double usual_air = 22;  // degrees Celsius
    Settings settings;
    settings.gravity = read_gravity(save, notes);
    if (save.whole("gravityMode") == Inward) {
        settings.attraction = radial_attraction;
        notes.emplace_back(
            "gravity toward the centre was as strong everywhere there, and falls with the distance here");
    } else if (save.is_true("gravityEnable") && settings.gravity == Gravity{0, 0}) {
        settings.attraction = 0.25;
        notes.emplace_back("only a few elements had mass there, and all matter has here");
    } else if (save.is_true("gravityEnable")) {
        notes.emplace_back(
            "beside downward gravity, black holes and the like pull from 72 cells away at most here");
    }
    settings.edges = read_edges(save, is_stamp, notes);
    settings.air = read_air(save, notes);
    settings.heat = !save.is_true("legacyEnable");
    const double celsius = save.real("ambientAirTemp").value_or(zero_celsius + usual_air) - zero_celsius;
    if (std::isnan(celsius)) throw Error("the save is damaged: its air's temperature is not a number");
    // The game holds the air's temperature less exactly than it writes it.
    settings.ambient =
        std::round(std::clamp(celsius, limits::temperature.least, limits::temperature.most) * 100) / 100;
    // Air that touched nothing there must not freeze or burn the scene here.
    if (settings.heat && !save.is_true("aheat_enable")) settings.ambient = usual_air;
    return settings;
}

void add_radial_mass(const BsonDocument& save, World& world) {
    if (save.whole("gravityMode") == Inward) add_mass(world, {Rect::of(world.size()).middle(), radial_mass});
}

}  // namespace scree::powder_toy
