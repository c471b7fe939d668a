#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>

#include "scree/command.hpp"

// A part is a cell with settings of its own: a number in its life plane, and the rest in its part plane.
namespace scree {

// Clockwise from the right, as Facing has them.
inline constexpr std::array<Point, 8> facing_steps{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

// The part plane.
namespace part_bits {
inline constexpr std::uint8_t facing = 15;  // 0 for the part's usual one, or else 1 more than a Facing
inline constexpr std::uint8_t on = 16;
inline constexpr std::uint8_t wired = 32;
inline constexpr std::uint8_t arm = 64;  // of a piston
}  // namespace part_bits

// A part's one number. In the life plane, 0 is the usual value, and the rest are steps from the least.
struct Dial {
    std::string_view name;
    std::string_view unit;
    double least;
    double step;
    int steps;
    double usual;

    [[nodiscard]] double read(std::uint8_t life) const {
        return life == 0 ? usual : least + step * std::min(life - 1, steps);
    }
    [[nodiscard]] std::uint8_t write(double value) const {
        return static_cast<std::uint8_t>(1 +
                                         std::lround(std::clamp<double>((value - least) / step, 0, steps)));
    }
};

// The settings that a material's cells have.
struct PartKind {
    bool pours = false;
    bool has_rate = false;  // its dial is one
    std::optional<Dial> dial{};
    int facings = 0;  // 4 or 8, if it has any
    Facing usual_facing = Facing::Right;
    std::string_view on_means{};
    bool may_be_wired = false;  // and then works only while it has power

    [[nodiscard]] bool has_settings() const { return pours || dial || facings > 0 || !on_means.empty(); }
    [[nodiscard]] Facing facing_of(std::uint8_t part) const {
        const int stored = part & part_bits::facing;
        return stored == 0 ? usual_facing : static_cast<Facing>((stored - 1) & (facings == 8 ? 7 : 6));
    }
    [[nodiscard]] Point step_of(std::uint8_t part) const {
        return facing_steps[static_cast<std::size_t>(facing_of(part))];
    }
};

PartKind part_kind_of(const Material& material);

constexpr std::uint8_t with_facing(std::uint8_t part, Facing facing) {
    return static_cast<std::uint8_t>((part & ~part_bits::facing) | (static_cast<int>(facing) + 1));
}

}  // namespace scree
