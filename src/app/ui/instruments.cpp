// What helps to debug a machine: the names of gates, the inspector, and the probes' graphs.
#include <fmt/core.h>

#include <cmath>

#include "motion/field.hpp"
#include "pouring.hpp"
#include "ui/panels.hpp"

namespace scree {
namespace {

constexpr std::array<Colour, Probes::most> probe_colours{0xff4cd0a0, 0xffe878c8, 0xff68a8ff};

void name_gates(const World& world, const Viewport& viewport, Rect canvas) {
    const Wiring& wiring = world.materials().wiring();
    if (viewport.scale() < 2 || !world.present.meets(wiring.active)) return;
    const Rect shown = viewport.cells_in(canvas);
    for (Point at = shown.first(); at.y < shown.bottom; ++at.y) {
        for (at.x = shown.left; at.x < shown.right; ++at.x) {
            const MaterialId id = world.material_at(at);
            const auto is_same = [&](Point cell) {
                return world.size().contains(cell) && world.material_at(cell) == id;
            };
            if (wiring.roles[id] != Role::Gate || is_same(at - Point{1, 0}) || is_same(at - Point{0, 1}))
                continue;
            Rect cells = Rect::of(at);
            while (is_same({cells.right, at.y})) ++cells.right;
            while (is_same({at.x, cells.bottom})) ++cells.bottom;
            const std::string name = in_capitals(behaviour_names.of(world.materials()[id].behaviour));
            const Rect pixels = viewport.pixels_of(cells);
            const ImVec2 size{caption_width_of(name), size_of(Font::Caption)};
            if (size.x > static_cast<float>(pixels.width()) + px(2) ||
                size.y > static_cast<float>(pixels.height()))
                continue;
            draw_caption(shifted(to_imgui(pixels.middle()), -size.x / 2, -size.y / 2), name, 0xffffffff);
        }
    }
}

std::string motion_text(double across, double down) {
    const double speed = std::hypot(across, down) * tick_rate;
    if (speed < 0.5) return "None";
    const auto way =
        static_cast<std::size_t>(std::lround(std::atan2(down, across) * 4 / std::numbers::pi) + 8) % 8;
    return fmt::format("{:.0f} cells/s {}", speed, icon::facings[way]);
}

void inspector(const Sandbox& sandbox, Point cell, const Layout& layout) {
    const World& world = sandbox.world();
    const MaterialId id = world.material_at(cell);
    const Material& material = world.materials()[id];
    const PartKind& kind = world.materials().wiring().kinds[id];
    const auto byte = [&](Plane plane) { return world.grid.row(plane, cell.y)[cell.x]; };
    const auto speed = [&](Plane plane) { return static_cast<std::int8_t>(byte(plane)) / double{one_cell}; };
    const Point flow = world.air.flow_at(block_of(cell));
    std::vector<std::pair<std::string, std::string>> rows{
        {fmt::format("{}, {}", cell.x, cell.y), material_title(material.name)},
        {"Temperature", fmt::format("{:.1f} °C", sandbox.temperature_at(cell))},
        {"Pressure", fmt::format("{:.2f}", sandbox.pressure_at(cell))},
        {"Wind", motion_text(flow.x / double{flow_of_unit_wind}, flow.y / double{flow_of_unit_wind})}};
    if (material.state == State::Solid) {
        rows.emplace_back("Strength", material.strength < limits::strength.most
                                          ? fmt::format("{:g}", material.strength)
                                          : "Unbreakable");
    } else if (id != empty_id) {
        rows.emplace_back("Speed", motion_text(speed(VelocityXPlane), speed(VelocityYPlane)));
    }
    if (const int index = world.rig.tie_at(cell).body; index != no_body) {
        const Body& body = world.rig[index];
        const Vec velocity = body.sleeps() ? Vec{} : body.velocity_at(Vec::of(cell));
        rows.emplace_back("In a body",
                          fmt::format("{} cell{}", body.members.size(), body.members.size() == 1 ? "" : "s"));
        rows.emplace_back("Speed", motion_text(velocity.x, velocity.y));
    }
    if (byte(OfPlane) != empty_id)
        rows.emplace_back(kind.pours           ? "Pours"
                          : material.remembers ? "Melted from"
                                               : "Holds",
                          material_title(name_of_contents(world, cell)));
    if (byte(BurnPlane) != 0) rows.emplace_back("Burnt", fmt::format("{}%", byte(BurnPlane) * 100 / 256));
    if (world.materials().wiring().roles[id] >= Role::Gate)
        rows.emplace_back("Charge", world.is_live(cell) ? "Live" : "None");
    if (kind.dial)
        rows.emplace_back(kind.dial->name,
                          setting_text(kind, kind.dial->read(byte(LifePlane), byte(PartPlane))));
    if (kind.facings > 0) rows.emplace_back("Facing", facing_title(kind.facing_of(byte(PartPlane))));
    if (!kind.on_means.empty())
        rows.emplace_back(kind.on_means, (byte(PartPlane) & part_bits::on) != 0 ? "Yes" : "No");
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

// On a scale that holds all the samples, and is at least `least_range` high. Its ends are written to the
// right.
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
        // Adding zero takes the sign off a negative one.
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

void probe_card(const Sandbox& sandbox, const Probes::Probe& probe, Rect area, Colour colour) {
    card(area);
    const Probes::Sample& now = probe.samples.back();
    const Rect inner = area.grown(-whole_px(9));
    fill(Rect::at(inner.first() + Point{0, whole_px(3)}, {whole_px(10), whole_px(10)}), colour, px(5));
    draw_text_within(to_imgui(inner.first() + Point{whole_px(16), 0}),
                     static_cast<float>(inner.width()) - px(16),
                     fmt::format("{} at {}, {}", material_title(sandbox.material_at(probe.at).name),
                                 probe.at.x, probe.at.y));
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

// The highest place that is clear of all of `taken`: by the right edge, the left edge, or further in.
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

void instrument_marks(const Game& game, Rect canvas) {
    if (game.view == View::Normal) name_gates(game.sandbox().world(), game.camera.viewport(), canvas);
    auto colour = probe_colours.begin();
    for (const Probes::Probe& probe : game.probes.all()) {
        const ImVec2 pin = to_imgui(pin_of(probe, game.camera));
        ImGui::GetWindowDrawList()->AddCircle(pin, px(7), IM_COL32_BLACK, 20, px(4));
        ImGui::GetWindowDrawList()->AddCircle(pin, px(7), to_imgui(*colour++), 20, px(2));
    }
}

void instrument_cards(const Game& game, Layout& layout, std::optional<Point> pointed) {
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
        probe_card(game.sandbox(), probe, area, *colour++);
        layout.cards.push_back(area);
    }
    if (game.show_inspector && pointed && game.sandbox().size().contains(*pointed))
        inspector(game.sandbox(), *pointed, layout);
}

}  // namespace scree
