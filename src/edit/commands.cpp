#include "commands.hpp"

#include <fmt/core.h>

#include "actors/handling.hpp"
#include "bodies/joints.hpp"
#include "cell_maker.hpp"
#include "paint.hpp"
#include "scree/error.hpp"
#include "scripts/scripts.hpp"
#include "shapes.hpp"
#include "stamps.hpp"
#include "table_fitting.hpp"

namespace scree {
namespace {

// A change of settings rewrites the padding, which is up to two tiles thick, and wakes every tile.
std::int64_t check(const SettingsChange& change, const MaterialIndex& /*materials*/, Size world) {
    check_settings(change);
    return Rect::of(world).grown(2 * tile_width).size().area() - world.area();
}

void execute(const SettingsChange& change, World& world) {
    world.change(change);
}

std::int64_t check(const Sign& sign, const MaterialIndex& /*materials*/, Size /*world*/) {
    checked(sign.at);
    check_sign(sign);
    return limits::signs;
}

void execute(const Sign& sign, World& world) {
    world.put_sign(sign);
}

std::int64_t check(const Paste& paste, const MaterialIndex& materials, Size /*world*/) {
    if (!paste.stamp) throw Error("a paste needs a stamp");
    checked(paste.at);
    entries_named(names_in(*paste.stamp), materials);
    return paste.stamp->size.area() +
           std::ssize(paste.stamp->components.of<SignComponent>()) * std::int64_t{limits::signs};
}

void execute(const Paste& paste, World& world) {
    put_snapshot(*paste.stamp, world, paste.at, paste.cover);
}

std::int64_t check(const Resize& resize, const MaterialIndex& /*materials*/, Size world) {
    checked(resize.at);
    const Size size = limits::checked_world_size(resize.size);
    return 2 * (world.area() + Rect::of(size).grown(2 * tile_width).size().area());
}

void execute(const Resize& resize, World& world) {
    World resized(resize.size, world.shared_materials(), world.counters, world.settings());
    put_snapshot(resize.halve ? halved(world) : snapshot_of(world, Rect::of(world.size())), resized,
                 resize.at);
    resized.player = world.player;
    resized.script = world.script;
    world = std::move(resized);
}

std::int64_t check(const Join& command, const MaterialIndex& /*materials*/, Size /*world*/) {
    checked(command.at);
    checked(command.to.value_or(Point{}));
    if (needs_two_ends(command.kind) && !command.to && !command.edit)
        throw Error(fmt::format("a {} needs two ends", joint_names.of(command.kind)));
    if (!command.over.empty() && command.over.size() != 2) throw Error("a pulley goes over two wheels");
    std::ranges::for_each(command.over, checked);
    if (!limits::stiffness.holds(command.stiffness.value_or(1)))
        throw Error(fmt::format("a stiffness is {} to {}", limits::stiffness.least, limits::stiffness.most));
    if (const double ratio = command.ratio.value_or(1);
        !limits::gearing.holds(ratio) || std::abs(ratio) < 1 / limits::gearing.most)
        throw Error(
            fmt::format("a ratio is {} to {}, either way", 1 / limits::gearing.most, limits::gearing.most));
    for (const auto* key : {&command.key, &command.reverse_key}) {
        if (!key->value_or("").empty()) key_number(**key);
    }
    if (command.length && !limits::rope.holds(*command.length))
        throw Error(fmt::format("a rope is {} to {} cells long", limits::rope.least, limits::rope.most));
    limits::check_spin(command.spin.value_or(0));
    return limits::body_cells;
}

void execute(const Join& command, World& world) {
    join(world, command);
}

std::int64_t check(const Tug& command, const MaterialIndex& /*materials*/, Size /*world*/) {
    checked(command.to);
    checked(command.from.value_or(Point{}));
    return command.from ? limits::body_cells : 1;
}

void execute(const Tug& command, World& world) {
    if (tug_actor(world, command)) {
        world.body_set.mouse_joint.reset();
    } else {
        tug(world, command);
    }
}

std::int64_t check(const Spawn& command, const MaterialIndex& /*materials*/, Size /*world*/) {
    checked(command.at);
    return all_species()[species_id_of(command.kind)].sprite.size.area();
}

void execute(const Spawn& command, World& world) {
    spawn_actor(world, species_id_of(command.kind), command.at);
}

std::int64_t check(const Input& input, const MaterialIndex& /*materials*/, Size /*world*/) {
    if (!limits::Range{-1, 1}.holds(input.move)) throw Error("a move is -1 to 1");
    checked(input.aim.value_or(Point{}));
    HeldInput::of(input);
    return 1;
}

void execute(const Input& input, World& world) {
    world.input = HeldInput::of(input);
}

std::int64_t check(const Equip& equip, const MaterialIndex& materials, Size /*world*/) {
    if (equip.bombs && (*equip.bombs < Player::endless || *equip.bombs > limits::bombs))
        throw Error(fmt::format("the number of bombs is 0 to {}, or -1 for no end of them", limits::bombs));
    if (!limits::chance.holds(equip.health.value_or(0))) throw Error("health is 0 to 1");
    if (equip.flask && materials[materials.substance_of(*equip.flask).id].state == State::Solid)
        throw Error(
            fmt::format("a flask holds only what is loose, and {} is solid", in_quotes(*equip.flask)));
    return std::int64_t{limits::actors};
}

void execute(const Equip& equip, World& world) {
    world.player.bombs = equip.bombs.value_or(world.player.bombs);
    for (Actor& actor : world.actors) {
        if (equip.health && actor.is_steered() && actor.is_alive())
            actor.health = static_cast<std::int16_t>(std::lround(*equip.health * Actor::full_health));
    }
    if (!equip.flask) return;
    const MaterialIndex& materials = world.index();
    const auto [id, of] = materials.substance_of(*equip.flask);
    world.player.flask.clear();
    if (id == empty_id || !fit_table(world, EntrySet().set(id).set(of))) return;
    const Substance substance = world.materials().substance_of(*equip.flask);
    const double ambient = world.settings().ambient;
    const double celsius = world.materials().thermals().temperature(
        substance, CellMaker(world).make(substance, {}, 0).energy, ambient);
    world.player.flask.push_back({materials[id].name, materials[of].name, celsius, 0, limits::flask});
}

std::int64_t check(const Define& define, const MaterialIndex& materials, Size world) {
    materials_after(define, materials);
    return 4 * world.area() + limits::cells_of_a_definition;
}

// Cells keep their temperatures, whatever their heat capacities become.
void execute(const Define& define, World& world) {
    World made = remade(world, materials_after(define, world.index()));
    EntrySet entries;
    for (const Material& material : define.materials) entries.set(made.index().id_of(material.name));
    const IdSet redefined = made.materials().ids_for(entries);
    const Cells cells = made.grid.cells();
    for (Point at; at.y < made.size().height && cells.has(HeatPlane); ++at.y) {
        for (at.x = 0; at.x < made.size().width; ++at.x) {
            std::uint8_t* const cell = cells.at(at);
            const Substance substance{*cell, *cells.in(OfPlane, cell)};
            if (cells.energy(cell) != 0 &&
                (redefined.contains(substance.id) || redefined.contains(substance.of)))
                cells.energy(cell) = made.materials().thermals().energy(substance, world.temperature_at(at),
                                                                        made.settings().ambient);
        }
    }
    world = std::move(made);
}

}  // namespace

std::shared_ptr<const MaterialIndex> materials_after(const Command& command, const MaterialIndex& materials) {
    const auto* define = std::get_if<Define>(&command);
    if (define == nullptr) return nullptr;
    return MaterialIndex::of(with_definitions(materials.catalogue(), define->materials));
}

std::int64_t check(const Command& command, const MaterialIndex& materials, Size world) {
    return std::visit([&](const auto& which) { return check(which, materials, world); }, command);
}

void execute(const Command& command, World& world) {
    std::visit([&](const auto& which) { execute(which, world); }, command);
}

Size size_after(const Command& command, Size world) {
    const auto* resize = std::get_if<Resize>(&command);
    return resize != nullptr ? resize->size : world;
}

std::int64_t cells_pasted(const Command& command) {
    if (std::holds_alternative<Define>(command)) return limits::cells_of_a_definition;
    const auto* paste = std::get_if<Paste>(&command);
    return paste != nullptr ? paste->stamp->size.area() : 0;
}

bool operator==(const Paste& a, const Paste& b) {
    const auto contents = [](const Snapshot& stamp) {
        return std::tie(stamp.size, stamp.materials, stamp.planes, stamp.components, stamp.cell_air);
    };
    return a.at == b.at && a.cover == b.cover &&
           (a.stamp == b.stamp || (a.stamp && b.stamp && contents(*a.stamp) == contents(*b.stamp)));
}

}  // namespace scree
