// Draws what helps to debug a machine: the names of gates, the inspector, and the probes' graphs.
#include <fmt/core.h>

#include <cmath>

#include "colour.hpp"
#include "ui/panels/panels.hpp"

namespace scree {
namespace {

constexpr std::array<Colour, Probes::most> probe_colours{0xff4cd0a0, 0xffe878c8, 0xff68a8ff, 0xfff0c050,
                                                         0xffff7860, 0xffb090ff, 0xff60d8e8, 0xffc0d860};

void name_gates(std::span<const Readings::Gate> gates, const Viewport& viewport) {
    for (const auto& [cells, name, symbol] : gates) {
        const Rect pixels = viewport.pixels_of(cells);
        const bool has_room = caption_width_of(name) <= static_cast<float>(pixels.width()) + px(2) &&
                              size_of(Font::Caption) <= static_cast<float>(pixels.height());
        if (!has_room && std::min(pixels.width(), pixels.height()) < whole_px(6)) continue;
        const std::string_view text = has_room ? name : symbol;
        draw_caption(
            shifted(to_imgui(pixels.middle()), -caption_width_of(text) / 2, -size_of(Font::Caption) / 2),
            text, 0xffffffff);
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

// All the probes share one time axis, which ends at `now`.
int place_in_time(Rect plot, std::uint64_t now, std::uint64_t tick) {
    return plot.right - 1 -
           static_cast<int>(now - tick) * (plot.width() - 1) / static_cast<int>(Probes::span);
}

// Plots on a scale that holds all the samples, and is at least `least_range` high.
void graph(const Probes::Probe& probe, double Probes::Sample::*value, double least_range, Rect area,
           Colour colour) {
    const auto [lowest, highest] = std::ranges::minmax(probe.samples, {}, value);
    const double range = std::max(highest.*value - lowest.*value, least_range);
    const double middle = (highest.*value + lowest.*value) / 2;
    std::optional<Point> previous;
    for (const Probes::Sample& sample : probe.samples) {
        const Point at{
            place_in_time(area, probe.samples.back().tick, sample.tick),
            area.middle().y - static_cast<int>((sample.*value - middle) / range * (area.height() - 2))};
        const Rect line = Rect::between(previous.value_or(at), at);
        fill({line.left, line.top, line.right, line.bottom + whole_px(1) - 1}, colour);
        previous = at;
    }
}

constexpr float probe_row_height = 38;

// The row's plot is filled while the cell is live, and has a line each for its temperature and its pressure.
void probe_row(const Probes::Probe& probe, Rect row, Rect plot, Colour colour) {
    const Probes::Sample& now = probe.samples.back();
    fill(Rect::at(row.first() + Point{0, whole_px(3)}, {whole_px(10), whole_px(10)}), colour, px(5));
    draw_text_within(to_imgui(row.first() + Point{whole_px(15), 0}),
                     static_cast<float>(plot.left - row.left) - px(18), material_title(probe.material));
    draw_caption(to_imgui(row.first() + Point{0, whole_px(18)}), fmt::format("{:.0f} °C", now.temperature),
                 theme().danger);
    draw_caption(to_imgui(row.first() + Point{whole_px(52), whole_px(18)}),
                 fmt::format("air {:+.1f}", now.pressure), theme().text);
    fill(plot, theme().raised, px(3));
    for (const Probes::Sample& sample : probe.samples) {
        const int x = place_in_time(plot, now.tick, sample.tick);
        if (sample.charged)
            fill({x, plot.top + 1, x + 1, plot.bottom - 1}, blend(theme().raised, colour, 150));
    }
    graph(probe, &Probes::Sample::temperature, 4,
          {plot.left, plot.top, plot.right, plot.bottom - plot.height() / 4}, theme().danger);
    graph(probe, &Probes::Sample::pressure, 1,
          {plot.left, plot.top + plot.height() / 4, plot.right, plot.bottom}, theme().text);
}

void probes_card(const std::vector<Probes::Probe>& probes, Rect area) {
    card(area);
    const Rect inner = area.grown(-whole_px(9));
    Rect row = Rect::at(inner.first(), {inner.width(), whole_px(probe_row_height)});
    const int axis = inner.left + whole_px(108);
    auto colour = probe_colours.begin();
    for (const Probes::Probe& probe : probes) {
        probe_row(probe, row, {axis, row.top, row.right, row.bottom - whole_px(4)}, *colour++);
        row = Rect::at({row.left, row.bottom}, row.size());
    }
    draw_caption(to_imgui(Point{inner.left, row.top}), "Filled while live");
    draw_caption(to_imgui(Point{axis, row.top}), fmt::format("{} s ago", Probes::span / tick_rate));
    draw_caption(shifted(to_imgui(Point{inner.right, row.top}), -caption_width_of("now"), 0), "now");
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
    const Size size{whole_px(300),
                    whole_px(32) + whole_px(probe_row_height) * static_cast<int>(game.probes.all().size())};
    std::vector<Rect> pins;
    for (const Probes::Probe& probe : game.probes.all())
        pins.push_back(Rect::of(pin_of(probe, game.camera)).grown(whole_px(24)));
    if (!game.probes.all().empty()) {
        // What matters most comes first, and the rest is given up where room is short.
        std::vector<Rect> taken = layout.cards;
        const Rect form = game.dialogs.is_beside_the_world() ? layout.dialog : Rect{};
        taken.insert(taken.end(),
                     {form, layout.minimap, layout.tour, layout.banner, layout.recording, layout.in_hand});
        taken.insert(taken.end(), pins.begin(), pins.end());
        for (const auto& [board, cell] : layout.signs) taken.push_back(board);
        std::optional<Rect> place;
        for (; !place && !taken.empty(); taken.pop_back()) place = free_place(size, inner, taken);
        const Rect area = place.value_or(Rect::at({inner.right - size.width, inner.top}, size));
        probes_card(game.probes.all(), area);
        layout.cards.push_back(area);
    }
    if (!inspected.empty()) inspector(inspected, layout);
}

}  // namespace scree
