#pragma once

#include <string_view>

#include "scree/sandbox.hpp"

// The hourglass is an ordinary scene: sand in glass, with the `neck` setting.
namespace scree::hourglass {

inline constexpr Size size{121, 181};
inline constexpr Point centre{size.width / 2, size.height / 2};
inline constexpr int least_seconds = 10;
inline constexpr int most_seconds = 3600;

// A bulb ends this many rows from the neck.
inline constexpr int bulb_length = 80;
// The posts stand this many cells from the middle column.
inline constexpr int post_offset = 54;
inline constexpr int post_radius = 2;

// Returns how many cells the hollow reaches to either side, `rows` from the neck. It is negative past the
// bulb's end.
double half_width(double rows);

// Reads "90", "90s", "1:30", "3m", "1m 30s", "1.5 min" or "1h". Throws Error for anything else, or for a time
// that is out of range.
int parse_seconds(std::string_view text);

Sandbox make(int seconds, const Catalogue& materials);

int grains_in_top_bulb(const World& world);
// The result is rounded up.
int seconds_left(const World& world);
// Formats a time such as "3:00".
std::string clock_text(int seconds);

}  // namespace scree::hourglass
