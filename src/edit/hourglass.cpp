#include "hourglass.hpp"

#include <fmt/core.h>

#include <cmath>
#include <regex>

#include "scree/error.hpp"
#include "text.hpp"
#include "world.hpp"

namespace scree::hourglass {
namespace {

constexpr int most_grains = 2400;
// A faster flow would outrun what the funnel can bring to the neck.
constexpr int most_grains_a_second = 100;

int whole_half_width(int rows) {
    return static_cast<int>(std::floor(half_width(rows)));
}

void row(Sandbox& sandbox, int rows_down, int half, const char* material) {
    if (half < 0) return;
    sandbox.apply(Paint{Box{centre + Point{-half, rows_down}, centre + Point{half, rows_down}},
                        {.material = material}});
}

void build_frame(Sandbox& sandbox) {
    for (const int side : {-1, 1}) {
        const Point middle = centre + Point{side * post_offset, 0};
        sandbox.apply(Paint{Line{middle - Point{0, bulb_length + 2}, middle + Point{0, bulb_length + 2},
                                 post_radius, Tip::Square},
                            {.material = "wood"}});
        for (const int bead : {-74, -8, 0, 8, 74}) {
            sandbox.apply(Paint{Disc{middle + Point{0, bead}, post_radius + (bead == 0 ? 3 : 2)},
                                {.material = "wood"}});
        }
        for (int rows = bulb_length + 2; rows <= centre.y; ++rows) {
            const bool bevel = rows < bulb_length + 4 || rows == centre.y;
            row(sandbox, side * rows, centre.x - (bevel ? 2 : 0), "wood");
        }
    }
}

double number_in(const std::ssub_match& part) {
    return part.matched ? std::stod(part.str()) : 0;
}

}  // namespace

double half_width(double rows) {
    // The funnel widens by less than a cell a row, so that no grain can rest on it.
    constexpr double neck = 3.2;
    constexpr double widest = 44.5;
    constexpr double funnel = 64;
    rows = std::abs(rows);
    if (rows > bulb_length) return -1;
    if (rows <= funnel)
        return neck + (widest - neck) * rows * rows * (3 * funnel - 2 * rows) / (funnel * funnel * funnel);
    const double past = (rows - funnel) / (bulb_length + 1 - funnel);
    return widest - 16 * (1 - std::sqrt(1 - past * past));
}

int parse_seconds(std::string_view text) {
    constexpr std::size_t longest = 40;
    static const std::regex clock(R"((?:(\d+):)?(\d+):([0-5]\d))");
    static const std::regex units(
        R"((?:(\d+(?:\.\d+)?) *h(?:ours?)? *)?(?:(\d+(?:\.\d+)?) *m(?:in(?:ute)?s?)? *)?)"
        R"((?:(\d+(?:\.\d+)?) *(?:s(?:ec(?:ond)?s?)?)?)?)");
    const std::string plain = folded(text);
    std::smatch parts;
    if (plain.empty() || plain.size() > longest ||
        !(std::regex_match(plain, parts, clock) || std::regex_match(plain, parts, units))) {
        throw Error(fmt::format("{} is not a duration such as 90, 90s, 1:30 or 3m", in_quotes(text)));
    }
    const double seconds =
        std::round(number_in(parts[1]) * 3600 + number_in(parts[2]) * 60 + number_in(parts[3]));
    if (seconds < least_seconds || seconds > most_seconds)
        throw Error("an hourglass runs for 10 seconds to 60 minutes");
    return static_cast<int>(seconds);
}

Sandbox make(int seconds, const Catalogue& materials) {
    Sandbox sandbox(size, materials);
    sandbox.about().title = fmt::format("Hourglass {}", clock_text(seconds));
    for (int rows = -bulb_length - 1; rows <= bulb_length + 1; ++rows) {
        const int around =
            std::max({whole_half_width(rows - 1), whole_half_width(rows), whole_half_width(rows + 1)});
        row(sandbox, rows, around + 1, "glass");
        if (rows != 0) row(sandbox, rows, whole_half_width(rows), "empty");
    }
    build_frame(sandbox);

    int grains = 0;
    for (int rows = 1; grains < std::min(most_grains, seconds * most_grains_a_second); ++rows) {
        row(sandbox, -rows, whole_half_width(rows), "sand");
        grains += 2 * whole_half_width(rows) + 1;
    }
    sandbox.apply(SettingsChange{.neck = Neck{grains, seconds}});
    return sandbox;
}

int grains_in_top_bulb(const World& world) {
    const int up = world.settings().gravity.y < 0 ? 1 : -1;
    int grains = 0;
    for (int rows = 1; rows <= bulb_length; ++rows) {
        for (Point at{0, centre.y + up * rows}; at.x < size.width; ++at.x) {
            if (world.materials().physics(world.material_at(at)).state == State::Powder) ++grains;
        }
    }
    return grains;
}

int seconds_left(const World& world) {
    const Neck neck = world.settings().neck;
    const int grains = grains_in_top_bulb(world);
    if (grains == 0) return 0;
    // The next grain's credit is subtracted, since in a long timer one grain stands for over a second.
    const auto earned = std::min<std::uint64_t>(world.counters.neck_credit / tick_rate,
                                                static_cast<std::uint64_t>(neck.seconds) - 1);
    return (grains * neck.seconds - static_cast<int>(earned) + neck.grains - 1) / neck.grains;
}

std::string clock_text(int seconds) {
    return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

}  // namespace scree::hourglass
