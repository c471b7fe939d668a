#include "views.hpp"

#include <cmath>

#include "colour.hpp"

namespace scree {
namespace {

struct Stop {
    double value;
    Colour colour;
};

constexpr std::array<Stop, 9> heat_scale{{{-273, 0xffe4ffff},
                                          {-60, 0xff48c8f0},
                                          {0, 0xff2856b8},
                                          {20, 0xff383456},
                                          {100, 0xff9a2c8c},
                                          {300, 0xffdc3c3c},
                                          {800, 0xfff89020},
                                          {1800, 0xfffce858},
                                          {5000, 0xffffffff}}};
constexpr std::array<Stop, 5> speed_scale{
    {{0, 0xff34384f}, {1, 0xff2f7fd0}, {2, 0xff35c6a8}, {4, 0xffb8e04c}, {8, 0xfffff7d8}}};

constexpr Colour still_air = 0xff14172a;
constexpr std::array<Stop, 9> pressure_scale{{{-100, 0xffd8ffff},
                                              {-10, 0xff38b8f8},
                                              {-1, 0xff2050b0},
                                              {0, still_air},
                                              {1, 0xff8c2840},
                                              {5, 0xffe04830},
                                              {25, 0xfff8a030},
                                              {100, 0xfffcf080},
                                              {400, 0xffffffff}}};
constexpr double full_wind = 4;  // cells a tick
constexpr std::array<std::pair<Colour, std::string_view>, 4> wind_ways{
    {{0xffffb030, "To the right"}, {0xff30c0ff, "To the left"}, {0xfff858b8, "Down"}, {0xff70f078, "Up"}}};

Colour colour_on(std::span<const Stop> scale, double value) {
    const auto above = std::ranges::upper_bound(scale.begin() + 1, scale.end() - 1, value, {}, &Stop::value);
    const Stop& below = *(above - 1);
    const double part = std::clamp((value - below.value) / (above->value - below.value), 0.0, 1.0);
    return blend(below.colour, above->colour, static_cast<unsigned>(part * 256));
}

}  // namespace

Colour heat_colour(double celsius) {
    return colour_on(heat_scale, celsius);
}

Colour speed_colour(double cells_a_tick) {
    return colour_on(speed_scale, cells_a_tick);
}

Colour pressure_colour(double pressure) {
    return colour_on(pressure_scale, pressure);
}

Colour wind_colour(double across, double down) {
    const double both = std::abs(across) + std::abs(down);
    if (both == 0) return still_air;
    const Colour way = blend(wind_ways[across > 0 ? 0 : 1].first, wind_ways[down > 0 ? 2 : 3].first,
                             static_cast<unsigned>(256 * std::abs(down) / both));
    return blend(still_air, way,
                 static_cast<unsigned>(
                     256 * std::sqrt(std::min(std::sqrt(across * across + down * down) / full_wind, 1.0))));
}

Colour gravity_colour(double across, double down) {
    return wind_colour(across * full_wind, down * full_wind);
}

Colour state_colour(State state) {
    // The colours differ in lightness as well as hue, for colour-blind players.
    constexpr std::array<Colour, 5> colours{0xff0d1020, 0xffc9a8f0, 0xff2f80e0, 0xffe8a63c, 0xff5a6070};
    return colours[static_cast<std::size_t>(state)];
}

Legend legend_of(View view) {
    Legend legend{.marks = {}, .blends = view != View::State && view != View::Wind && view != View::Gravity};
    if (view == View::Heat) {
        for (const Stop stop : heat_scale)
            legend.marks.push_back({stop.colour, fmt::format("{} °C", stop.value)});
    } else if (view == View::Speed) {
        for (const Stop stop : speed_scale)
            legend.marks.push_back({stop.colour, stop.value == 0
                                                     ? "At rest"
                                                     : fmt::format("{} cells/s", stop.value * tick_rate)});
    } else if (view == View::Pressure) {
        for (const Stop stop : pressure_scale)
            legend.marks.push_back(
                {stop.colour, stop.value == 0 ? "Open air" : fmt::format("{:+}", stop.value)});
    } else if (view == View::Wind || view == View::Gravity) {
        legend.fades_from = still_air;
        // Brightness goes by the square root of the speed, so half way along is a quarter of the full wind.
        legend.fade_labels = {"0", fmt::format("{}", full_wind * tick_rate / 4),
                              fmt::format("{} cells/s", full_wind * tick_rate)};
        if (view == View::Gravity) legend.fade_labels = {"0", "¼ g", "1 g"};
        for (const auto& [colour, name] : wind_ways) legend.marks.push_back({colour, std::string(name)});
    } else if (view == View::State) {
        for (const State state : {State::Solid, State::Powder, State::Liquid, State::Gas})
            legend.marks.push_back({state_colour(state), std::string(state_names.of(state))});
    }
    return legend;
}

}  // namespace scree
