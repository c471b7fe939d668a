// The tools that act on a click, the clipboard and the stamp library.
#include <fmt/core.h>

#include "colour.hpp"
#include "disk.hpp"
#include "game.hpp"
#include "material_toml.hpp"
#include "messages.hpp"
#include "parts.hpp"
#include "pouring.hpp"
#include "share/luggage.hpp"

namespace scree {
namespace {

// Its decoration, or else its own.
Colour colour_at(const World& world, Point cell) {
    if (const Colour painted = world.grid.colours(cell.y)[cell.x]; painted != 0) return painted;
    return along(world.materials()[world.material_at(cell)].colours,
                 world.grid.row(ShadePlane, cell.y)[cell.x]) |
           opaque;
}

std::optional<Point> first_part_in(const World& world, Rect area) {
    area = area.clipped(Rect::of(world.size()));
    for (Point at = area.first(); at.y < area.bottom; ++at.y) {
        for (at.x = area.left; at.x < area.right; ++at.x) {
            if (world.materials().wiring().kinds[world.material_at(at)].has_settings()) return at;
        }
    }
    return std::nullopt;
}

}  // namespace

void Game::press(Point cell, bool erasing, bool shift) {
    notice.clear();
    editor.move(cell, shift);
    if (puzzle() != nullptr && !is_building()) return build_again();
    const bool plain = !erasing && !editor.held();
    if (plain && tools.tool == Tool::Pick) return pick_at(cell);
    if (plain && tools.tool == Tool::Interact) return interact_at(cell);
    if (tools.tool == Tool::Probe && !editor.held()) {
        if (sandbox().size().contains(cell))
            probes.pin_or_remove(cell, static_cast<int>(8 / camera.viewport().scale()), erasing, sandbox());
        return;
    }
    if (tools.tool == Tool::Sign && !editor.held()) {
        const auto sign = std::ranges::find(sandbox().signs(), cell, &Sign::at);
        const bool is_new = sign == sandbox().signs().end();
        preferences.signs = true;
        if (erasing) {
            if (!is_new) edit("Remove a sign", Sign{cell, ""});
        } else if (is_new && sandbox().signs().size() == limits::signs) {
            notice = fmt::format("A world holds {} signs at most.", limits::signs);
        } else if (sandbox().size().contains(cell)) {
            show(SignForm{is_new ? Sign{cell, ""} : *sign, is_new});
        }
        return;
    }
    if (plain && tools.draws() && tools.ink == InkKind::Material)
        note_recent(preferences.recent_materials, tools.material);
    if (plain && tools.draws() && tools.ink == InkKind::Decorate)
        note_recent(preferences.recent_colours, tools.colour);
    tools.remember_if_loose(sandbox().world().materials());
    const bool drops_a_body = !erasing && !paused && editor.held() && !editor.held()->rig.bodies.empty();
    editor.press(erasing);
    if (drops_a_body) editor.selection.drop();  // it would fall out of its box at once
}

void Game::pick_at(Point cell) {
    const World& world = sandbox().world();
    if (!world.size().contains(cell) || world.material_at(cell) == empty_id || puzzle() != nullptr) return;
    if (tools.decorates()) {
        tools.colour = colour_at(world, cell);
        tools.choose(InkKind::Decorate);
    } else {
        tools.pick(sandbox().material_at(cell).name);
    }
}

void Game::interact_at(Point cell) {
    constexpr int slack = 3;  // cells: a part may be a single one
    const World& world = sandbox().world();
    const bool in_selection = editor.selection.contains(cell);
    const Rect area = in_selection ? *editor.selection.area() : Rect::of(cell).grown(slack);
    std::optional<Point> part = first_part_in(world, Rect::of(cell));
    if (!part) part = first_part_in(world, area);
    if (!part) {
        notice = "Nothing here has settings. Spouts, switches, fans, sensors and gates do.";
        return;
    }
    const Material& material = sandbox().material_at(*part);
    const PartKind& kind = world.materials().wiring().kinds[world.material_at(*part)];
    const auto byte = [&](Plane plane) { return world.grid.row(plane, part->y)[part->x]; };
    const Shape shape = in_selection ? Shape(Box{area.first(), area.last()}) : Fill{*part};
    const bool on = (byte(PartPlane) & part_bits::on) != 0;
    if (material.behaviour == Behaviour::Switch)
        return edit("Flip a switch", Paint{shape, {.over = material.name, .on = !on}});
    show(PartForm{shape, *part, material.name, name_of_contents(world, *part),
                  kind.dial ? kind.dial->read(byte(LifePlane), byte(PartPlane)) : 0,
                  kind.facing_of(byte(PartPlane)), on, (byte(PartPlane) & part_bits::wired) != 0});
}

void Game::reset(Reset what) {
    constexpr std::array names{"Calm the air", "Clear the sparks", "Reset the heat"};
    const Rect area = editor.selection.area().value_or(Rect::of(sandbox().size()));
    edit(names[static_cast<std::size_t>(what)], Paint{Box{area.first(), area.last()}, {.reset = what}});
}

void Game::set_loose(bool loose) {
    const Rect area = *editor.selection.area();
    edit(loose ? "Make loose" : "Make fixed", Paint{Box{area.first(), area.last()}, {.body = loose}});
}

void Game::copy() {
    clipboard_ = {editor.selection.cells(), sandbox().world().shared_materials(), system_clipboard.read()};
    notice =
        fmt::format("Copied {} × {} cells.", clipboard_.stamp->size.width, clipboard_.stamp->size.height);
}

// The world first learns any materials that came with the cells.
void Game::hold(const Clipboard& cells) {
    if (puzzle() != nullptr) throw Error("a puzzle is built from its palette alone. Choose Free play first");
    const Arrival arrival = arrive(cells.stamp, cells.materials->catalogue(), sandbox().materials());
    if (!arrival.newcomers.empty()) {
        check_own_material_count(with_definitions(sandbox().materials(), arrival.newcomers));
        edit("Add materials", Define{arrival.newcomers});
    }
    tools.choose(Tool::Select);
    editor.hold(arrival.stamp);
    notice.clear();
}

void Game::save_stamp(const std::string& name) {
    attempt("Cannot save the stamp", [&] {
        const std::filesystem::path folder = options_.user_folder / "stamps";
        naming(folder.string(), [&] { make_folder(folder); });
        Sandbox stamp(world_of(*editor.selection.cells(), sandbox().world().shared_materials()));
        stamp.about() = {name, preferences.author, ""};
        std::filesystem::path file = folder / (file_name_for(name) + ".scree");
        std::error_code shown_by_the_save;
        for (int copy = 2; std::filesystem::exists(file, shown_by_the_save); ++copy)
            file = folder / fmt::format("{} {}.scree", file_name_for(name), copy);
        scree::save(stamp, file);
        cancel();
        notice = fmt::format("The stamp is in the library, as {}.", printable(file.filename().string()));
    });
}

void Game::take_stamp(const LibraryItem& item) {
    attempt("Cannot open that stamp", [&] {
        const Sandbox stamp = item.load(options_.materials).sandbox;
        hold({stamp.copy({0, 0}, Rect::of(stamp.size()).last()), stamp.world().shared_materials()});
        cancel();
    });
}

}  // namespace scree
