#include "hourglass_painter.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "colour.hpp"
#include "hourglass.hpp"
#include "motion/neck.hpp"

namespace scree {
namespace {

constexpr Colour white = 0xfffffaf0;
constexpr Colour room_colour = 0xff07060d;
constexpr Colour glass_tint = 0xffa8dcec;
constexpr std::array<Colour, 6> walnut{0xff2b1712, 0xff48261a, 0xff6b3a22,
                                       0xff8f542c, 0xffb5763f, 0xffdba565};
constexpr int floor_line = 184;
constexpr int foot = HourglassPainter::pivot.y + hourglass::centre.y;

// Each glyph is five columns by seven rows; the highest of a row's five bits is its left.
constexpr std::array<std::array<std::uint8_t, 7>, 11> digits{{{14, 17, 17, 17, 17, 17, 14},
                                                              {4, 12, 4, 4, 4, 4, 14},
                                                              {14, 17, 1, 6, 8, 16, 31},
                                                              {14, 17, 1, 6, 1, 17, 14},
                                                              {17, 17, 17, 31, 1, 1, 1},
                                                              {31, 16, 30, 1, 1, 17, 14},
                                                              {14, 16, 16, 30, 17, 17, 14},
                                                              {31, 1, 2, 4, 4, 4, 4},
                                                              {14, 17, 17, 14, 17, 17, 14},
                                                              {14, 17, 17, 15, 1, 1, 14},
                                                              {0, 0, 16, 0, 16, 0, 0}}};

// Quantises a value from 0 to 1 into `steps` bands, with a 2x2 Bayer dither between them.
float banded(float value, float steps, Point at) {
    constexpr std::array<float, 4> bayer{0.125F, 0.625F, 0.875F, 0.375F};
    return std::clamp(
        std::floor(value * steps + bayer[static_cast<std::size_t>(at.y % 2 * 2 + at.x % 2)]) / steps, 0.F,
        1.F);
}

Colour toward(Colour from, Colour to, float part) {
    return blend(from, to, static_cast<unsigned>(std::clamp(part, 0.F, 1.F) * 256));
}

// Works out how a surface that faces this way on the screen takes a light at the upper left.
struct Sheen {
    Sheen(float right, float down) {
        const float out = std::sqrt(std::max(0.F, 1 - right * right - down * down));
        diffuse = -0.55F * right - 0.55F * down + 0.63F * out;
        gleam = -0.58F * right - 0.22F * down + 0.785F * out;
        rim = 1 - out;
    }

    float diffuse;
    float gleam;
    float rim;
};

Colour through_glass(Colour behind, Sheen light) {
    const Colour tinted = toward(behind, glass_tint,
                                 light.rim > 0.55F  ? 0.2F
                                 : light.rim > 0.3F ? 0.12F
                                                    : 0.06F);
    return toward(tinted, white, light.gleam > 0.975F ? 0.5F : light.gleam > 0.945F ? 0.16F : 0);
}

}  // namespace

HourglassPainter::HourglassPainter(const World& world) : picture_{size, {}} {
    for (Point at; at.y < hourglass::size.height; ++at.y) {
        for (at.x = 0; at.x < hourglass::size.width; ++at.x) {
            const Point from_centre = at - hourglass::centre;
            const double rows = from_centre.y;
            const double half =
                hourglass::half_width(std::min<double>(std::abs(rows), hourglass::bulb_length));
            const bool solid = world.materials().physics(world.material_at(at)).state == State::Solid;
            const int from_post = std::abs(from_centre.x) - hourglass::post_offset;
            Surface& surface = surfaces_.emplace_back();
            if (std::abs(rows) > hourglass::bulb_length + 1) {
                // Each end of the frame is a lathe-turned disc, seen from its edge.
                const double lip = (std::abs(rows) - hourglass::bulb_length - 6) / 6;
                if (solid)
                    surface = {Part::Wood, static_cast<float>(0.6 * from_centre.x / hourglass::centre.x),
                               static_cast<float>(rows < 0 ? -lip : lip)};
            } else if (solid && from_post > -2 * hourglass::post_radius - 2) {
                surface = {Part::Wood,
                           std::clamp(static_cast<float>(from_centre.x < 0 ? -from_post : from_post) / 3,
                                      -0.9F, 0.9F),
                           0};
            } else if (solid || std::abs(from_centre.x) <= half) {
                const double inner = std::min<double>(std::abs(rows), hourglass::bulb_length - 1);
                const double flare = (hourglass::half_width(inner + 1) - hourglass::half_width(inner - 1)) /
                                     (rows < 0 ? -2 : 2);
                const double length = std::sqrt(1 + flare * flare);
                const bool hollow =
                    std::abs(from_centre.x) <= half && std::abs(rows) <= hourglass::bulb_length;
                surface = {hollow ? Part::Hollow : Part::Glass,
                           static_cast<float>(std::clamp(from_centre.x / (half + 1), -1.0, 1.0) / length),
                           static_cast<float>(-flare / length)};
            }
        }
    }
    for (Point at; at.y < size.height; ++at.y) {
        for (at.x = 0; at.x < size.width; ++at.x) {
            const bool is_floor = at.y >= floor_line;
            const float distance =
                std::hypot(static_cast<float>(at.x - pivot.x + 30) / 290,
                           static_cast<float>(at.y - (is_floor ? foot : 70)) / (is_floor ? 70.F : 210.F));
            room_.push_back(toward(is_floor ? 0xff4d3b48 : 0xff2d3052, is_floor ? 0xff140f19 : 0xff0b0c18,
                                   banded(distance, 10, at)));
        }
    }
}

const Picture& HourglassPainter::paint(const World& world, double angle) {
    paint_room(angle);
    const auto sine = static_cast<float>(std::sin(angle));
    const auto cosine = static_cast<float>(std::cos(angle));
    constexpr int radius = 110;  // pixels from the pivot to a corner of the frame
    for (Point at{0, pivot.y - radius}; at.y <= pivot.y + radius; ++at.y) {
        for (at.x = pivot.x - radius; at.x <= pivot.x + radius; ++at.x) {
            const auto x = static_cast<float>(at.x - pivot.x);
            const auto y = static_cast<float>(at.y - pivot.y);
            const Point cell =
                hourglass::centre + Point{static_cast<int>(std::lround(x * cosine + y * sine)),
                                          static_cast<int>(std::lround(y * cosine - x * sine))};
            if (!hourglass::size.contains(cell)) continue;
            const Surface surface =
                surfaces_[static_cast<std::size_t>(cell.y * hourglass::size.width + cell.x)];
            const Sheen light(surface.right * cosine - surface.down * sine,
                              surface.right * sine + surface.down * cosine);
            const Material& material = world.materials()[world.material_at(cell)];
            const std::uint8_t shade = world.grid.row(ShadePlane, cell.y)[cell.x];
            Colour& colour = pixel(at);
            if (surface.part == Part::Wood) {
                const float tone = 0.3F + 0.62F * light.diffuse + (static_cast<float>(shade) - 128) / 900;
                colour = walnut[static_cast<std::size_t>(std::clamp(tone, 0.F, 0.99F) * walnut.size())];
            } else if (surface.part == Part::Glass) {
                colour = toward(colour, light.diffuse > 0.3F ? white : glass_tint,
                                light.diffuse > 0 ? 0.8F : 0.42F);
            } else if (surface.part == Part::Hollow) {
                if (material.state == State::Powder) {
                    colour = toward(along(material.colours, shade), 0xff5a2f1c,
                                    banded(0.42F - 0.5F * light.diffuse, 8, at));
                }
                colour = through_glass(colour, light);
            }
        }
    }
    const int seconds = hourglass::seconds_left(world);
    const bool flowing = neck_flows(world.settings().gravity);
    paint_digits(hourglass::clock_text(seconds), !flowing       ? 0xff7d82a0
                                                 : seconds == 0 ? 0xffff8f80
                                                                : 0xfff6d595);
    return picture_;
}

// Paints the room and the shadow, which falls to the right and fades as the glass tips.
void HourglassPainter::paint_room(double angle) {
    picture_.pixels = room_;
    const auto upright = static_cast<float>(std::pow(std::cos(angle), 6));
    for (Point at{0, foot - 12}; at.y < foot + 14; ++at.y) {
        for (at.x = 0; at.x < size.width; ++at.x) {
            const float distance = std::hypot(static_cast<float>(at.x - pivot.x - 26) / 100,
                                              static_cast<float>(at.y - foot) / 11);
            pixel(at) = toward(pixel(at), room_colour,
                               0.7F * banded(std::min(2 * (1 - distance), 1.F) * upright, 4, at));
        }
    }
}

void HourglassPainter::paint_digits(std::string_view text, Colour colour) {
    constexpr int dot = 5;  // pixels
    constexpr int middle = 340;
    const int width = (static_cast<int>(text.size()) * 6 - 5) * dot;
    Point corner{middle - width / 2, pivot.y - 7 * dot / 2};
    for (const char letter : text) {
        const auto& rows = digits[static_cast<std::size_t>(letter - '0')];
        for (Point at; at.y < 7 * dot; ++at.y) {
            for (at.x = 0; at.x < 5 * dot; ++at.x) {
                const bool lit = (rows[static_cast<std::size_t>(at.y / dot)] >> (4 - at.x / dot) & 1) != 0;
                if (!lit || at.x % dot == dot - 1 || at.y % dot == dot - 1) continue;
                pixel(corner + at + Point{1, 1}) = room_colour;
                pixel(corner + at) = at.y % dot == 0 ? toward(colour, white, 0.5F) : colour;
            }
        }
        corner.x += (letter == ':' ? 2 : 6) * dot;
    }
}

}  // namespace scree
