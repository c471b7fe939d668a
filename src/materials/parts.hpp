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

// The steps run clockwise from the right, in the order of Facing.
inline constexpr std::array<Point, 8> facing_steps{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

// A cell's byte in the part plane holds these bits.
namespace part_bits {
// The facing bits are 0 for the part's usual facing, or else 1 more than a Facing. A part that has no facing
// keeps the page of its dial here, or how it pours; see pouring.hpp.
inline constexpr std::uint8_t facing = 15;
inline constexpr std::uint8_t on = 16;  // In a cloner, this says that its copies take its heat and colour.
inline constexpr std::uint8_t wired = 32;
inline constexpr std::uint8_t arm = 64;  // The cell is a piston's arm.
}  // namespace part_bits

// A dial is a part's one adjustable number. In the life plane, 0 means the usual value, and other values are
// steps from `origin`. A dial with more steps than that byte holds has pages of 255, numbered from -8 to 7.
struct Dial {
    std::string_view name;
    std::string_view unit;
    double least;
    double step;
    int steps;
    double usual;
    double origin = least;

    [[nodiscard]] int step_of(double value) const {
        return static_cast<int>(std::lround(std::clamp<double>((value - least) / step, 0, steps)));
    }
    [[nodiscard]] double value_at(int number) const { return least + step * std::clamp(number, 0, steps); }

    [[nodiscard]] double read(std::uint8_t life, std::uint8_t part) const {
        if (life == 0) return usual;
        if (!has_pages()) return value_at(life - 1);
        const int page = ((part & part_bits::facing) ^ 8) - 8;
        return value_at(step_of(origin) + page * page_steps + life - 1);
    }
    void write(double value, std::uint8_t& life, std::uint8_t& part) const {
        const int from_first_page = step_of(value) - step_of(origin) + 8 * page_steps;
        life = static_cast<std::uint8_t>(1 + from_first_page % page_steps);
        if (has_pages())
            part =
                static_cast<std::uint8_t>((part & ~part_bits::facing) | (from_first_page / page_steps ^ 8));
    }
    [[nodiscard]] bool has_pages() const { return steps >= page_steps; }

    static constexpr int page_steps = 255;
};

// Describes the settings that a material's cells have.
struct PartKind {
    bool pours = false;
    bool has_rate = false;  // The dial is a rate.
    std::optional<Dial> dial{};
    int facings = 0;  // 4 or 8, or 0 if the part has no facing
    Facing usual_facing = Facing::Right;
    std::string_view on_means{};
    bool may_be_wired = false;  // A wired part works only while it has power.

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
