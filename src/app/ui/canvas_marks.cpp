#include <fmt/core.h>

#include "painter.hpp"
#include "shapes.hpp"
#include "ui/panels.hpp"

namespace scree {
namespace {

void fill(Rect pixels, Colour colour) {
    ImGui::GetWindowDrawList()->AddRectFilled(to_imgui(Point{pixels.left, pixels.top}),
                                              to_imgui(Point{pixels.right, pixels.bottom}), to_imgui(colour));
}

// Follows the very cells that the brush would paint, in white on a dark rim so that it shows on anything.
void brush_outline(const Brush& brush, Point centre, const Viewport& viewport) {
    const auto trace = [&](int rim, Colour colour) {
        const auto edge = [&](Point from, Point to) {
            fill(Rect::of(viewport.corner_of(centre + from))
                     .joined(Rect::of(viewport.corner_of(centre + to)))
                     .grown(rim),
                 colour);
        };
        int previous = -1;  // the half-width of the row above
        for (int y = -brush.radius; y <= brush.radius + 1; ++y) {
            const int half = y > brush.radius ? -1 : half_width(brush.tip(), brush.radius, y);
            if (half != previous) {
                edge({-previous, y}, {-half, y});
                edge({previous + 1, y}, {half + 1, y});
            }
            if (half >= 0) {
                edge({-half, y}, {-half, y + 1});
                edge({half + 1, y}, {half + 1, y + 1});
            }
            previous = half;
        }
    };
    trace(1, 0x50000000);
    trace(0, 0xfff4f1ea);
}

void awake_tiles(const World& world, const Viewport& viewport) {
    world.activity.busy().for_each([&](Tile tile) {
        const Rect cells = tile.cells().clipped(Rect::of(world.size()));
        const Point from = viewport.corner_of({cells.left, cells.top});
        const Point to = viewport.corner_of({cells.right, cells.bottom});
        fill({from.x, from.y, to.x - 1, to.y - 1}, 0x3058e0a0);
    });
}

void heat_legend(Rect canvas) {
    constexpr std::array marks{-273, -60, 0, 20, 100, 300, 800, 1800, 5000};
    constexpr int step = 26;  // pixels
    const Point foot{canvas.left + 24, canvas.top + 30 + step * (static_cast<int>(marks.size()) - 1)};
    ImGui::GetWindowDrawList()->AddRectFilled(to_imgui(Point{canvas.left + 12, canvas.top + 12}),
                                              to_imgui(foot + Point{96, 18}),
                                              to_imgui(theme::panel & 0xe0ffffffU), 8);
    for (std::size_t mark = 0; mark < marks.size(); ++mark) {
        const int y = foot.y - step * static_cast<int>(mark);
        draw_text(to_imgui(Point{foot.x + 22, y - 9}), fmt::format("{} °C", marks[mark]));
        for (int pixel = 0; pixel < step && mark + 1 < marks.size(); ++pixel) {
            fill({foot.x, y - pixel - 1, foot.x + 14, y - pixel},
                 heat_colour(marks[mark] + (marks[mark + 1] - marks[mark]) * pixel / double{step}));
        }
    }
}

void timings_card(const Game& game, Rect canvas, const Timings& timings) {
    const TileSet& awake = game.sandbox().world().activity.busy();
    const std::array<std::pair<const char*, std::string>, 4> rows{{
        {"Step", fmt::format("{:.2f} ms", timings.step_ms)},
        {"Draw", fmt::format("{:.2f} ms", timings.draw_ms)},
        {"Awake tiles", fmt::format("{} of {}", awake.count(), awake.columns() * awake.rows())},
        {"Tick", std::to_string(game.sandbox().tick())},
    }};
    constexpr float width = 230;
    constexpr float line = 22;
    constexpr float padding = 12;
    ImVec2 at = shifted(to_imgui(Point{canvas.right, canvas.top}), -width - padding, padding);
    ImGui::GetWindowDrawList()->AddRectFilled(at, shifted(at, width, line * rows.size() + 2 * padding - 4),
                                              to_imgui(theme::panel & 0xe0ffffffU), 8);
    at = shifted(at, padding, padding);
    for (const auto& [name, value] : rows) {
        draw_text(at, name, theme::faint);
        draw_text(shifted(at, width - 2 * padding - width_of(value), 0), value);
        at.y += line;
    }
}

}  // namespace

void canvas_marks(const Game& game, Rect canvas, const Viewport& viewport, std::optional<Point> pointed,
                  const Timings& timings) {
    begin_panel("canvas", canvas, {0, 0}, ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoInputs);
    if (game.show_overlay) {
        if (game.timer() == nullptr) awake_tiles(game.sandbox().world(), viewport);
        timings_card(game, canvas, timings);
    }
    if (game.view == View::Heat && game.timer() == nullptr) heat_legend(canvas);
    if (pointed) brush_outline(game.brush, *pointed, viewport);
    if (game.has_dialog()) fill(canvas, theme::surround & 0x90ffffffU);
    ImGui::End();
}

}  // namespace scree
