#include "readings.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "actors/handling.hpp"
#include "circuits/partners.hpp"
#include "grid/speed.hpp"
#include "pouring.hpp"
#include "sign_text.hpp"
#include "tools/motors.hpp"
#include "ui/widgets/widgets.hpp"

namespace scree {
namespace {

std::string actor_text(const Actor& actor) {
    // The words are in the order of Actor::Aim.
    constexpr std::array aims{"resting", "wandering", "fleeing", "in a hurry", "looking for food", "eating"};
    const char* const doing = !actor.is_alive()                    ? "dead"
                              : actor.burning > 0                  ? "on fire"
                              : actor.chill >= Actor::frozen_stiff ? "frozen"
                              : actor.stunned > 0                  ? "dazed"
                              : actor.soaked > 0                   ? "sheltering"
                                                 : aims[static_cast<std::size_t>(actor.aim)];
    return fmt::format("{}, {}, {}% well, {}% fed", capitalised(actor.kind().name), doing,
                       100 * actor.health / Actor::full_health, 100 * actor.belly / Actor::full_belly);
}

std::string cell_text(const Sandbox& sandbox, Point cell) {
    const World& world = sandbox.world();
    if (const auto index = actor_at(world, cell)) return actor_text(world.actors[*index]);
    std::string name = material_title(sandbox.material_at(cell).name);
    if (world.grid.row(OfPlane, cell.y)[cell.x] != empty_id)
        name += fmt::format(" ({})", material_word(name_of_contents(world, cell)));
    if (world.body_cells.contains(cell)) name += " in a body";
    return fmt::format("{}, {:.0f} °C, at {}, {}", name, std::round(sandbox.temperature_at(cell)) + 0.0,
                       cell.x, cell.y);
}

std::string motion_text(double across, double down) {
    const double speed = std::hypot(across, down) * tick_rate;
    if (speed < 0.5) return "None";
    const auto way =
        static_cast<std::size_t>(std::lround(std::atan2(down, across) * 4 / std::numbers::pi) + 8) % 8;
    return fmt::format("{:.0f} cells/s {}", speed, icon::facings[way]);
}

Readings::Rows inspected_rows(const Sandbox& sandbox, Point cell) {
    const World& world = sandbox.world();
    const MaterialId id = world.material_at(cell);
    const Material& material = world.materials()[id];
    const PartKind& kind = world.materials().wiring().kinds[id];
    const auto byte = [&](Plane plane) { return world.grid.row(plane, cell.y)[cell.x]; };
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
        const Vec velocity = velocity_of_cell(world, cell);
        rows.emplace_back("Speed", motion_text(velocity.x, velocity.y));
    }
    if (const int index = world.body_set.point_at(cell).body; index != no_body) {
        const Body& body = world.body_set[index];
        const Vec velocity = body.sleeps() ? Vec{} : body.velocity_at(Vec::of(cell));
        rows.emplace_back("In a body",
                          fmt::format("{} cell{}", body.members.size(), body.members.size() == 1 ? "" : "s"));
        rows.emplace_back("Speed", motion_text(velocity.x, velocity.y));
    }
    if (byte(OfPlane) != empty_id)
        rows.emplace_back(kind.pours               ? "Pours"
                          : !kind.of_means.empty() ? kind.of_means
                          : material.remembers     ? "Melted from"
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
    return rows;
}

std::string_view symbol_of(Behaviour gate) {
    constexpr auto symbols =
        std::to_array<std::pair<Behaviour, std::string_view>>({{Behaviour::And, "&"},
                                                               {Behaviour::Or, "|"},
                                                               {Behaviour::Xor, "^"},
                                                               {Behaviour::Not, "!"},
                                                               {Behaviour::Delay, "D"},
                                                               {Behaviour::Toggle, "T"},
                                                               {Behaviour::Latch, "L"},
                                                               {Behaviour::Counter, "#"},
                                                               {Behaviour::Memory, "M"},
                                                               {Behaviour::Crossing, "+"}});
    const auto found = std::ranges::find(symbols, gate, &std::pair<Behaviour, std::string_view>::first);
    return found == symbols.end() ? "" : found->second;
}

// With a drawing tool in hand, a tint would look like a slip of the brush, so only wiring shows the net.
std::vector<Span> net_under(const Game& game, Point cell) {
    constexpr std::size_t most_cells = 20'000;
    const World& world = game.world.cells();
    const bool is_wiring = game.tools.tool == &tool::wire || game.tools.tool == &tool::interact ||
                           game.tools.tool == &tool::probe;
    std::vector<Span> spans;
    if (!is_wiring || world.material_at(cell) < world.materials().first_solid()) return spans;
    std::vector<Point> cells = net_at(world, cell, most_cells);
    std::ranges::sort(cells, comes_before);
    for (const Point at : cells) {
        if (spans.empty() || spans.back().y != at.y || spans.back().right != at.x)
            spans.push_back({at.y, at.x, at.x});
        ++spans.back().right;
    }
    return spans;
}

// Motors give their advice while a tool that can act on it is in hand.
std::vector<Sign> idle_motors_in(const Game& game) {
    std::vector<Sign> notes;
    if (game.tools.tool != &tool::joint && game.tools.tool != &tool::interact) return notes;
    const World& world = game.world.cells();
    for (const Joint& joint : world.body_set.joints) {
        if (joint.kind != JointKind::Motor) continue;
        if (std::string advice = motor_advice(joint, world); !advice.empty())
            notes.push_back({world.body_set.anchor_of(joint.first).cell(), std::move(advice)});
    }
    return notes;
}

std::vector<Readings::Gate> gates_in(const World& world, Rect shown) {
    std::vector<Readings::Gate> gates;
    IdSet named;
    for (std::size_t id = 0; id < world.materials().size(); ++id) {
        if (!symbol_of(world.materials()[static_cast<MaterialId>(id)].behaviour).empty())
            named.insert(static_cast<MaterialId>(id));
    }
    if (!world.present.meets(named)) return gates;
    for (Point at = shown.first(); at.y < shown.bottom; ++at.y) {
        for (at.x = shown.left; at.x < shown.right; ++at.x) {
            const MaterialId id = world.material_at(at);
            const auto is_same = [&](Point cell) {
                return world.size().contains(cell) && world.material_at(cell) == id;
            };
            if (!named.contains(id) || is_same(at - Point{1, 0}) || is_same(at - Point{0, 1})) continue;
            Rect cells = Rect::of(at);
            while (is_same({cells.right, at.y})) ++cells.right;
            while (is_same({at.x, cells.bottom})) ++cells.bottom;
            const Behaviour behaviour = world.materials()[id].behaviour;
            gates.push_back({cells, in_capitals(behaviour_names.of(behaviour)), symbol_of(behaviour)});
        }
    }
    return gates;
}

}  // namespace

Readings Readings::of(const Game& game, bool pointing) {
    const Sandbox& sandbox = game.world.sandbox();
    const World& world = sandbox.world();
    Readings readings;
    readings.materials = world.materials().shared_index();
    for (Entry entry = 1; entry < world.index().end(); ++entry) {
        if (const MaterialId id = world.materials().id_for(entry);
            id != empty_id && world.present.contains(id))
            readings.present.emplace_back(world.index()[entry].name);
    }
    readings.worked = world.activity.worked();
    if (!game.mode().rules().shows_cells) return readings;
    readings.signs = shown_signs(world);
    readings.masses = world.masses;
    readings.idle_motors = idle_motors_in(game);
    const Viewport viewport = game.camera.viewport();
    if (game.display.view == View::Normal && viewport.scale() >= 2)
        readings.gates =
            gates_in(world, viewport.cells_in(game.camera.canvas()).clipped(Rect::of(world.size())));
    if (!pointing) return readings;
    for (const Shape& shape : game.editor.preview().shapes) {
        if (std::holds_alternative<Fill>(shape)) readings.fills.push_back(spans_of(shape, world));
    }
    const Point cell = game.editor.pointer();
    if (!world.size().contains(cell)) return readings;
    readings.net = net_under(game, cell);
    readings.cell_text = scree::cell_text(sandbox, cell);
    if (game.display.show_inspector) readings.inspected = inspected_rows(sandbox, cell);
    return readings;
}

}  // namespace scree
