#include <fmt/core.h>

#include <cmath>

#include "colour.hpp"
#include "shapes.hpp"
#include "ui/panels/panels.hpp"

namespace scree {
namespace {

// The world is dark in either theme.
constexpr Colour chalk = 0xfff4f1ea;
constexpr Colour chalk_rim = 0x70000000;

void tag(ImVec2 at, std::string_view text, Rect canvas) {
    const ImVec2 padding = px(6, 3);
    const Size size{static_cast<int>(width_of(text) + 2 * padding.x),
                    static_cast<int>(ImGui::GetFontSize() + 2 * padding.y)};
    const Point corner{std::min(static_cast<int>(at.x), canvas.right - size.width),
                       std::min(static_cast<int>(at.y), canvas.bottom - size.height)};
    fill(Rect::at(corner, size), dark_theme.popup & 0xe8ffffffU, px(5));
    draw_text(shifted(to_imgui(corner), padding.x, padding.y), text, chalk);
}

// Each note stands above its motor, unless it would cover another.
void motor_notes(std::span<const Sign> notes, const Viewport& viewport, Rect canvas) {
    std::vector<Rect> taken;
    for (const Sign& note : notes) {
        const Point hub = viewport.pixels_of(Rect::of(note.at)).middle();
        const Size size{static_cast<int>(width_of(note.text) + px(12)), whole_px(22)};
        const Rect area =
            Rect::at({std::max(hub.x - size.width / 2, canvas.left), hub.y - whole_px(84)}, size);
        if (!canvas.contains(hub) || lowered_past(area, taken) != area) continue;
        taken.push_back(area);
        fill(Rect::between({hub.x, area.bottom}, hub), chalk & 0x70ffffffU);
        tag(to_imgui(area.first()), note.text, canvas);
    }
}

void grid_lines(const Game& game, const Viewport& viewport, Rect canvas) {
    constexpr float closest = 5;  // pixels
    int step = game.preferences.grid_cells;
    while (static_cast<float>(step) * viewport.scale() < closest) step *= 2;
    const Rect cells = viewport.cells_in(canvas);
    const Rect pixels = viewport.pixels_of(cells);
    for (int x = cells.left / step * step; x <= cells.right; x += step)
        fill(Rect::at({viewport.corner_of({x, 0}).x, pixels.top}, {1, pixels.height()}), 0x28ffffff);
    for (int y = cells.top / step * step; y <= cells.bottom; y += step)
        fill(Rect::at({pixels.left, viewport.corner_of({0, y}).y}, {pixels.width(), 1}), 0x28ffffff);
}

void mirror_lines(const Toolbox& tools, Rect world) {
    constexpr Colour colour = dark_theme.accent & 0x90ffffffU;
    if (tools.mirror_across) fill(Rect::at({world.middle().x, world.top}, {1, world.height()}), colour);
    if (tools.mirror_down) fill(Rect::at({world.left, world.middle().y}, {world.width(), 1}), colour);
}

// Follows the very cells that the brush would paint, in white on a dark rim so that it shows on anything.
void brush_outline(const Line& dab, const Viewport& viewport) {
    const auto trace = [&](int thickening, Colour colour) {
        const auto edge = [&](Point from, Point to) {
            fill(Rect::between(viewport.corner_of(dab.to + from), viewport.corner_of(dab.to + to))
                     .grown(thickening),
                 colour);
        };
        int previous = -1;  // The row above had this half-width.
        for (int y = -dab.radius; y <= dab.radius + 1; ++y) {
            const int half = y > dab.radius ? -1 : half_width(dab.tip, dab.radius, y);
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
    trace(1, chalk_rim & 0x50ffffffU);
    trace(0, chalk);
}

Colour preview_colour(const Game& game, const ToolPreview& preview) {
    const MaterialIndex& materials = game.world.materials();
    const Ink ink = preview.ink ? *preview.ink : game.tools.mix_ink(false, materials, empty_id);
    if (ink.material && ink.material != "empty")
        return blend(flat_colour(materials.named(*ink.material)), chalk, 40);
    if (ink.colour.value_or(0) != 0) return *ink.colour | opaque;
    return ink.material ? dark_theme.danger : chalk;
}

// Sorts the spans, and merges those that overlap.
std::vector<Span> without_overlaps(std::vector<Span> spans) {
    std::ranges::sort(spans, {}, [](Span span) { return std::pair{span.y, span.left}; });
    std::vector<Span> merged;
    for (const Span span : spans) {
        if (!merged.empty() && span.y == merged.back().y && span.left <= merged.back().right) {
            merged.back().right = std::max(merged.back().right, span.right);
        } else {
            merged.push_back(span);
        }
    }
    return merged;
}

// Returns how many cells there are.
std::int64_t shade_spans(const std::vector<Span>& spans, Colour colour, const Viewport& viewport,
                         Rect canvas) {
    // A fill of a fine mixture has far more boxes than are worth drawing.
    constexpr std::size_t most_boxes = 20'000;
    std::int64_t cells = 0;
    std::size_t boxes = 0;
    // These spans are in pixels, for where several cells share one and each must show.
    std::vector<Span> thin;
    for (const Span span : spans) {
        cells += span.right - span.left;
        const Rect exact = viewport.pixels_of(span.cells());
        const Rect pixels = exact.joined(Rect::of(exact.first())).clipped(canvas);
        if (pixels.empty() || ++boxes > most_boxes) continue;
        if (viewport.scale() < 1) {
            thin.push_back({pixels.top, pixels.left, pixels.right});
        } else {
            fill(pixels, colour);
        }
    }
    for (const Span span : without_overlaps(std::move(thin))) fill(span.cells(), colour);
    return cells;
}

std::string size_text(Size size) {
    return fmt::format("{} × {}", size.width, size.height);
}

std::string measure(const Shape& shape, std::int64_t cells) {
    if (const auto* line = std::get_if<Line>(&shape)) {
        const Point step = line->to - line->from;
        return fmt::format("{:.0f} long, at {:.0f}°", std::hypot(step.x, step.y) + 1,
                           std::round(std::atan2(-step.y, step.x) * 180 / std::numbers::pi) + 0.0);
    }
    if (const auto* box = std::get_if<Box>(&shape))
        return size_text(Rect::between(box->from, box->to).size());
    if (const auto* ellipse = std::get_if<Ellipse>(&shape))
        return size_text(Rect::between(ellipse->from, ellipse->to).size());
    return cells == 0 ? "" : cells == 1 ? "1 cell" : fmt::format("{} cells", cells);
}

// Draws the person or animal that a click would put down, in the middle of the cells that it would take up.
void actor_ghost(const Sprite& sprite, const Box& place, const Viewport& viewport) {
    const Rect bounds = Rect::between(place.from, place.to);
    const Point corner = bounds.first() + Point{(bounds.width() - sprite.size.width) / 2,
                                                (bounds.height() - sprite.size.height) / 2};
    for (const bool is_rim : {true, false}) {
        for (int y = 0; y < sprite.size.height; ++y) {
            for (int x = 0; x < sprite.size.width; ++x) {
                const Colour colour = sprite.colour(0, {x, y}, 0);
                const Rect pixels = viewport.pixels_of(Rect::of(corner + Point{x, y}));
                if (colour != 0) fill(pixels.grown(is_rim ? 1 : 0), is_rim ? chalk : colour | opaque);
            }
        }
    }
}

// Returns the size of what is about to land, or its name.
std::string previews(const Game& game, const ToolPreview& preview, const Readings& readings,
                     const Viewport& viewport, Rect canvas) {
    std::string size;
    auto flooded = readings.fills.begin();
    for (const Shape& shape : preview.shapes) {
        const auto* line = std::get_if<Line>(&shape);
        if (const auto* place = std::get_if<Box>(&shape);
            place != nullptr && game.tools.tool == &tool::spawn) {
            actor_ghost(all_species()[species_id_of(game.tools.species)].sprite, *place, viewport);
            size = capitalised(game.tools.species);
        } else if (const auto* cell = std::get_if<Disc>(&shape)) {
            brush_outline({cell->at, cell->at}, viewport);
        } else if (line != nullptr && line->from == line->to) {
            brush_outline(*line, viewport);
        } else {
            const bool floods = std::holds_alternative<Fill>(shape);
            const Colour opacity = floods ? 0x48ffffff : 0xb0ffffff;
            const std::int64_t cells = shade_spans(
                floods && flooded != readings.fills.end() ? *flooded++ : spans_of(shape, game.world.size()),
                preview_colour(game, preview) & opacity, viewport, canvas);
            if (size.empty() && game.tools.tool != &tool::wire) size = measure(shape, cells);
        }
    }
    return size;
}

// Draws the stroke as one shape, since overlaps would show through one another.
void body_stroke(const Game& game, const ToolPreview& preview, const Viewport& viewport, Rect canvas) {
    std::vector<Span> spans;
    for (const Shape& segment : preview.body_stroke)
        std::ranges::copy(spans_of(segment, game.world.size()), std::back_inserter(spans));
    if (spans.empty()) return;
    shade_spans(without_overlaps(std::move(spans)), preview_colour(game, preview) & 0xb0ffffffU, viewport,
                canvas);
}

// Draws a line with a ring at each end.
void tether(Point from, Point to, Colour colour, const Viewport& viewport, Rect canvas) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Vec first = Vec::of(viewport.pixels_of(Rect::of(from)).middle());
    const Vec last = Vec::of(viewport.pixels_of(Rect::of(to)).middle());
    // A software renderer cannot draw a very long line, and the pointer's end is the one in sight.
    const Vec start =
        last + (first - last).no_longer_than(static_cast<float>(canvas.width() + canvas.height()));
    for (const auto& [ink, width] : {std::pair{chalk_rim, px(4)}, {colour, px(2)}}) {
        list.AddLine({start.x, start.y}, {last.x, last.y}, to_imgui(ink), width);
        for (const Vec end : {start, last}) list.AddCircle({end.x, end.y}, px(5), to_imgui(ink), 16, width);
    }
}

// Returns the length of a rope that is about to be tied.
std::string body_gestures(const Game& game, const ToolPreview& preview, const Viewport& viewport,
                          Rect canvas) {
    body_stroke(game, preview, viewport, canvas);
    if (preview.grip) tether(*preview.grip, game.editor.pointer(), chalk, viewport, canvas);
    const std::optional<Join>& join = preview.joint;
    if (!join) return "";
    const Point to = join->to.value_or(join->at);
    tether(join->at, to, preview.joint_is_refused ? dark_theme.danger : dark_theme.accent_bright, viewport,
           canvas);
    return join->kind == JointKind::Rope || join->kind >= JointKind::Slider
               ? fmt::format("{:.0f} long", Vec::of(to - join->at).length())
               : "";
}

void draw_marquee(Rect pixels, Rect canvas) {
    pixels = pixels.clipped(canvas.grown(4));
    if (pixels.empty()) return;
    const int thickness = whole_px(1);
    const int dash = 5 * thickness;
    draw_frame(pixels, 0xff101018, thickness);
    for (int x = pixels.left; x < pixels.right; x += 2 * dash) {
        for (const int y : {pixels.top - thickness, pixels.bottom})
            fill({x, y, std::min(x + dash, pixels.right), y + thickness}, chalk);
    }
    for (int y = pixels.top; y < pixels.bottom; y += 2 * dash) {
        for (const int x : {pixels.left - thickness, pixels.right})
            fill({x, y, x + thickness, std::min(y + dash, pixels.bottom)}, chalk);
    }
}

void draw_signs(std::span<const Sign> signs, const Viewport& viewport, Layout& layout) {
    // Signs are smaller on a small picture, where they would hide what they describe.
    const bool small = viewport.area().width() < whole_px(1000);
    push_font(small ? Font::Caption : Font::Body);
    const Point padding = to_point(small ? px(5, 2) : px(7, 4));
    const int post = whole_px(small ? 6 : 10);
    const float wrap = px(small ? 170 : 220);
    const Rect canvas = layout.canvas;
    const Rect inner = canvas.grown(-whole_px(3));
    for (const Sign& sign : signs) {
        const Point foot = viewport.pixels_of(Rect::of(sign.at)).middle();
        if (!canvas.contains(foot)) continue;
        const std::string text = printable_lines(sign.text);
        const Point extent =
            to_point(ImGui::CalcTextSize(text.data(), text.data() + text.size(), false, wrap)) + padding * 2;
        const bool above = foot.y - post - extent.y >= inner.top;
        const Rect board =
            Rect::at({std::max(std::min(foot.x - extent.x / 2, inner.right - extent.x), inner.left),
                      above ? foot.y - post - extent.y : foot.y + post},
                     {extent.x, extent.y});
        fill(Rect::between(foot, foot + Point{0, above ? -post : post}), dark_theme.accent);
        fill(Rect::of(foot).grown(whole_px(1)), dark_theme.accent);
        fill(board.grown(1), dark_theme.accent & 0x90ffffffU, px(6));
        fill(board, dark_theme.popup & 0xf0ffffffU, px(5));
        ImGui::GetWindowDrawList()->AddText(nullptr, 0, to_imgui(board.first() + padding), to_imgui(chalk),
                                            text.data(), text.data() + text.size(), wrap);
        layout.signs.emplace_back(board.joined(Rect::of(foot).grown(padding.y)), sign.at);
    }
    ImGui::PopFont();
}

}  // namespace

void canvas_marks(const Game& game, Layout& layout, bool pointing, PanelCache& cache) {
    const Viewport viewport = game.camera.viewport();
    const Rect canvas = layout.canvas;
    if (game.display.show_overlay) {
        cache.readings.worked.for_each([&](Tile tile) {
            const Rect pixels = viewport.pixels_of(tile.cells_in(game.world.size()));
            fill({pixels.left, pixels.top, pixels.right - 1, pixels.bottom - 1}, 0x3058e0a0);
        });
    }
    if (game.preferences.grid) grid_lines(game, viewport, canvas);
    if (game.tools.draws()) mirror_lines(game.tools, viewport.area());
    if (pointing) shade_spans(cache.readings.net, 0x90ffe870, viewport, canvas);
    for (const PointMass& mass : cache.readings.masses) {
        const float radius = std::clamp(
            static_cast<float>(std::sqrt(std::abs(mass.cells))) * viewport.scale() / 12, px(3), px(40));
        ImGui::GetWindowDrawList()->AddCircle(to_imgui(viewport.pixels_of(Rect::of(mass.at)).middle()),
                                              radius, to_imgui(mass.cells > 0 ? 0x90b890ffU : 0x9070e8d0U),
                                              24, px(1));
    }
    if (game.preferences.signs) draw_signs(cache.readings.signs, viewport, layout);
    motor_notes(cache.readings.idle_motors, viewport, canvas);

    const ToolPreview preview = game.editor.preview();
    const auto& ghost = preview.ghost;
    if (ghost && pointing) {
        // Only the part that shows is drawn, since a software renderer cannot draw a very large triangle.
        const Rect whole = Rect::at(ghost->corner, ghost->stamp->size);
        const Rect shown = whole.clipped(viewport.cells_in(canvas));
        const auto share = [&](int x, int y) {
            return ImVec2{static_cast<float>(x - whole.left) / static_cast<float>(whole.width()),
                          static_cast<float>(y - whole.top) / static_cast<float>(whole.height())};
        };
        if (!shown.empty()) {
            draw_image(cache.texture_of(ghost->stamp, viewport.scale()), viewport.pixels_of(shown),
                       share(shown.left, shown.top), share(shown.right, shown.bottom));
        }
    }
    const std::optional<Rect>& marquee = preview.marquee;
    if (marquee && (pointing || !ghost)) draw_marquee(viewport.pixels_of(*marquee), canvas);
    if (!pointing) return;
    std::string size = body_gestures(game, preview, viewport, canvas);
    size += previews(game, preview, cache.readings, viewport, canvas);
    if (marquee && !marquee->empty() && game.tools.tool == &tool::select &&
        (ghost || game.editor.is_dragging()))
        size = size_text(marquee->size());
    if (!size.empty() && ImGui::IsMousePosValid())
        tag(shifted(ImGui::GetMousePos(), px(16), px(16)), size, canvas);
}

}  // namespace scree
