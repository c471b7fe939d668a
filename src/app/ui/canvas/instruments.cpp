// Draws what helps to debug a machine: the names of gates, the inspector, and the probes' graphs.
#include <fmt/core.h>

#include <cmath>

#include "ui/panels/panels.hpp"

namespace scree {
namespace {

constexpr std::array<Colour, Probes::most> probe_colours{0xff4cd0a0, 0xffe878c8, 0xff68a8ff};

void name_gates(std::span<const Readings::Gate> gates, const Viewport& viewport) {
    for (const auto& [cells, name] : gates) {
        const Rect pixels = viewport.pixels_of(cells);
        const ImVec2 size{caption_width_of(name), size_of(Font::Caption)};
        if (size.x <= static_cast<float>(pixels.width()) + px(2) &&
            size.y <= static_cast<float>(pixels.height()))
            draw_caption(shifted(to_imgui(pixels.middle()), -size.x / 2, -size.y / 2), name, 0xffffffff);
    }
}

void inspector(const Readings::Rows& rows, const Layout& layout) {
    const Size size{whole_px(236), table_card_height(rows.size())};
    const Point pointer = to_point(ImGui::GetMousePos());
    const int gap = whole_px(28);
    const int top = std::min(pointer.y + gap, layout.canvas.bottom - size.height);
    const Rect right = Rect::at({pointer.x + gap, top}, size);
    const Rect left = Rect::at({pointer.x - gap - size.width, top}, size);
    const bool covers_a_card =
        std::ranges::any_of(layout.cards, [&](Rect other) { return !other.clipped(right).empty(); });
    const bool on_left =
        right.right > layout.canvas.right || (covers_a_card && left.left >= layout.canvas.left);
    table_card((on_left ? left : right).first(), size.width, rows);
}

// Plots on a scale that holds all the samples, and is at least `least_range` high. The scale's ends are
// written to the right.
void graph(const Probes::Probe& probe, double Probes::Sample::*value, double least_range, int decimals,
           Rect area, Colour colour) {
    const auto [lowest, highest] = std::ranges::minmax(probe.samples, {}, value);
    const double range = std::max(highest.*value - lowest.*value, least_range);
    const double middle = (highest.*value + lowest.*value) / 2;
    for (const auto& [end, top] :
         {std::pair{middle + range / 2, area.top},
          {middle - range / 2, area.bottom - static_cast<int>(size_of(Font::Caption))}}) {
        const int shown = std::abs(end) < 100 ? decimals : 0;
        const double unit = std::pow(10, -shown);
        // Adding zero turns a negative zero into a plain one.
        const std::string text = fmt::format("{:.{}f}", std::round(end / unit) * unit + 0.0, shown);
        draw_caption(to_imgui(Point{area.right + whole_px(4), top}), text);
    }
    const std::uint64_t now = probe.samples.back().tick;
    std::optional<Point> previous;
    for (const Probes::Sample& sample : probe.samples) {
        const Point at{
            area.right - 1 -
                static_cast<int>(now - sample.tick) * (area.width() - 1) / static_cast<int>(Probes::span),
            area.middle().y - static_cast<int>((sample.*value - middle) / range * (area.height() - 2))};
        const Rect line = Rect::between(previous.value_or(at), at);
        fill({line.left, line.top, line.right, line.bottom + whole_px(1) - 1}, colour);
        previous = at;
    }
}

void probe_card(const Probes::Probe& probe, Rect area, Colour colour) {
    card(area);
    const Probes::Sample& now = probe.samples.back();
    const Rect inner = area.grown(-whole_px(9));
    fill(Rect::at(inner.first() + Point{0, whole_px(3)}, {whole_px(10), whole_px(10)}), colour, px(5));
    draw_text_within(to_imgui(inner.first() + Point{whole_px(16), 0}),
                     static_cast<float>(inner.width()) - px(16),
                     fmt::format("{} at {}, {}", material_title(probe.material), probe.at.x, probe.at.y));
    int top = inner.top + whole_px(21);
    const auto row = [&](const std::string& text, float height) {
        const Rect plot{inner.left + whole_px(78), top, inner.right - whole_px(30), top + whole_px(height)};
        draw_text(to_imgui(Point{inner.left, plot.middle().y - whole_px(8)}), text, theme().faint);
        fill(plot, theme().raised, px(3));
        top = plot.bottom + whole_px(3);
        return plot;
    };
    graph(probe, &Probes::Sample::temperature, 4, 0, row(fmt::format("{:.0f} °C", now.temperature), 28),
          theme().danger);
    graph(probe, &Probes::Sample::pressure, 1, 1, row(fmt::format("Air {:+.1f}", now.pressure), 28),
          theme().text);
    const Rect strip = row(now.charged ? "Live" : "No charge", 14);
    draw_caption(to_imgui(Point{strip.right + whole_px(4), strip.top}),
                 fmt::format("{} s", Probes::span / tick_rate));
    for (const Probes::Sample& sample : probe.samples) {
        const int x =
            strip.right - 1 -
            static_cast<int>(now.tick - sample.tick) * (strip.width() - 1) / static_cast<int>(Probes::span);
        if (sample.charged) fill({x, strip.top + 2, x + 1, strip.bottom - 2}, theme().accent);
    }
}

// Finds the highest place that is clear of all of `taken`: by the right edge, the left edge, or further in.
std::optional<Rect> free_place(Size size, Rect within, std::span<const Rect> taken) {
    const int gap = whole_px(6);
    const int outermost = within.right - size.width;
    for (const int left : {outermost, within.left, outermost - size.width - gap}) {
        const Rect place = lowered_past(Rect::at({left, within.top}, size), taken);
        if (left >= within.left && place.bottom <= within.bottom) return place;
    }
    return std::nullopt;
}

Point pin_of(const Probes::Probe& probe, const Camera& camera) {
    return camera.viewport().pixels_of(Rect::of(probe.at)).middle();
}

}  // namespace

void instrument_marks(const Game& game, const Readings& readings) {
    name_gates(readings.gates, game.camera.viewport());
    auto colour = probe_colours.begin();
    for (const Probes::Probe& probe : game.probes.all()) {
        const ImVec2 pin = to_imgui(pin_of(probe, game.camera));
        ImGui::GetWindowDrawList()->AddCircle(pin, px(7), IM_COL32_BLACK, 20, px(4));
        ImGui::GetWindowDrawList()->AddCircle(pin, px(7), to_imgui(*colour++), 20, px(2));
    }
}

void instrument_cards(const Game& game, Layout& layout, const Readings::Rows& inspected) {
    const Rect canvas = layout.canvas;
    const Rect inner = canvas.grown(-whole_px(12));
    const Size size{whole_px(246), whole_px(116)};
    std::vector<Rect> pins;
    for (const Probes::Probe& probe : game.probes.all())
        pins.push_back(Rect::of(pin_of(probe, game.camera)).grown(whole_px(24)));
    auto colour = probe_colours.begin();
    for (const Probes::Probe& probe : game.probes.all()) {
        // What matters most comes first, and the rest is given up where room is short.
        std::vector<Rect> taken = layout.cards;
        taken.insert(taken.end(), {layout.part_form, layout.minimap, layout.tour, layout.banner,
                                   layout.recording, layout.in_hand});
        taken.insert(taken.end(), pins.begin(), pins.end());
        for (const auto& [board, cell] : layout.signs) taken.push_back(board);
        std::optional<Rect> place;
        for (; !place && !taken.empty(); taken.pop_back()) place = free_place(size, inner, taken);
        const Rect area = place.value_or(Rect::at({inner.right - size.width, inner.top}, size));
        probe_card(probe, area, *colour++);
        layout.cards.push_back(area);
    }
    if (!inspected.empty()) inspector(inspected, layout);
}

}  // namespace scree
