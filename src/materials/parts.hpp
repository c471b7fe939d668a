#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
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
inline constexpr std::uint8_t arm = 64;      // The cell is a piston's arm.
inline constexpr std::uint8_t sensed = 128;  // A sensor has sensed something since the last beat.
}  // namespace part_bits

// A colour of light has a bit each for red, green and blue.
inline constexpr std::array<std::string_view, 8> colour_words{"black", "red",     "green", "yellow",
                                                              "blue",  "magenta", "cyan",  "white"};
inline constexpr std::array<Colour, 8> light_colours{0xff202028, 0xffff3050, 0xff30f060, 0xffffe030,
                                                     0xff4070ff, 0xfff040f0, 0xff30e8f0, 0xfff8f8ff};

// A world can hear these keys of the keyboard. Files number them in this order.
inline constexpr std::array<std::string_view, 42> key_words{
    "a", "b", "c", "d", "e", "f", "g", "h", "i",    "j",     "k",  "l",    "m",     "n",
    "o", "p", "q", "r", "s", "t", "u", "v", "w",    "x",     "y",  "z",    "0",     "1",
    "2", "3", "4", "5", "6", "7", "8", "9", "left", "right", "up", "down", "space", "enter"};
inline constexpr int last_key = static_cast<int>(key_words.size()) - 1;
// Throws Error if there is no such key.
int key_number(std::string_view word);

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
    std::span<const std::string_view>
        words{};  // If there are any, each value is shown as the word of that index.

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
    bool may_be_wired = false;    // A wired part works only while it has power.
    std::string_view of_means{};  // The part's `of` plane names a material, for this purpose.

    [[nodiscard]] bool takes_a_material() const { return pours || !of_means.empty(); }
    [[nodiscard]] bool has_settings() const {
        return takes_a_material() || dial || facings > 0 || !on_means.empty();
    }
    [[nodiscard]] Facing facing_of(std::uint8_t part) const {
        const int stored = part & part_bits::facing;
        return stored == 0 ? usual_facing : static_cast<Facing>((stored - 1) & (facings == 8 ? 7 : 6));
    }
    [[nodiscard]] Point step_of(std::uint8_t part) const {
        return facing_steps[static_cast<std::size_t>(facing_of(part))];
    }
};

PartKind part_kind_of(const Material& material);

// Returns the facing that is nearest to a direction.
Facing facing_toward(Velocity way);

// The step must be one of `facing_steps`.
constexpr Facing facing_along(Point step) {
    return static_cast<Facing>(std::ranges::find(facing_steps, step) - facing_steps.begin());
}

constexpr std::uint8_t with_facing(std::uint8_t part, Facing facing) {
    return static_cast<std::uint8_t>((part & ~part_bits::facing) | (static_cast<int>(facing) + 1));
}

}  // namespace scree
