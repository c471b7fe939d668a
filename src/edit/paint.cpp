#include "paint.hpp"

#include "grain.hpp"
#include "limits.hpp"
#include "scree/error.hpp"
#include "shapes.hpp"
#include "text.hpp"

namespace scree {
namespace {

// The ids that an ink may paint over, both ends included.
struct IdRange {
    MaterialId first = 0;
    MaterialId last = 255;
};

IdRange targets_of(const Ink& ink, const MaterialTable& materials) {
    if (!ink.over) return {};
    if (folded(*ink.over) == open_cells)
        return {empty_id, static_cast<MaterialId>(materials.first_heavy() - 1)};
    const MaterialId only = materials.id_of(*ink.over);
    return {only, only};
}

void paint(const Paint& command, World& world) {
    const Dice dice = world.dice(Purpose::Paint).turn(world.counters.paintings);
    world.counters.paintings = (world.counters.paintings + 1) & limits::counter;
    if (!command.ink.material) return;

    const MaterialId material = world.materials().id_of(*command.ink.material);
    world.present.insert(material);
    const IdRange targets = targets_of(command.ink, world.materials());
    const auto chance = static_cast<std::uint64_t>(command.ink.coverage * 0x1p32);
    const CellMaker maker(world);
    const Cells cells = world.grid.cells();
    for (const Span span : spans_of(command.shape, world)) {
        for (Point at{span.left, span.y}; at.x < span.right; ++at.x) {
            std::uint8_t* const cell = cells.at(at);
            if (*cell < targets.first || *cell > targets.last) continue;
            const std::uint64_t roll = dice.roll(at);
            if (roll >> 32U < chance)
                cells.put(cell, maker.make(material, at, static_cast<std::uint8_t>(roll)));
        }
        world.activity.stir({span.left, span.y, span.right, span.y + 1});
    }
}

}  // namespace

std::int64_t check(const Command& command, const World& world) {
    const auto* painting = std::get_if<Paint>(&command);
    if (painting == nullptr) {
        check_settings(std::get<SettingsChange>(command));
        // A change of settings rewrites the padding, which is up to two tiles thick, and wakes every tile.
        const Size size = world.size();
        return Rect::of(size).grown(2 * tile_width).size().area() - size.area();
    }
    const Ink& ink = painting->ink;
    if (ink.material) static_cast<void>(world.materials().id_of(*ink.material));
    targets_of(ink, world.materials());
    if (!(ink.coverage >= 0 && ink.coverage <= 1)) throw Error("coverage is 0 to 1");
    return drawing_cost(painting->shape, world.size());
}

void execute(const Command& command, World& world) {
    if (const auto* painting = std::get_if<Paint>(&command)) {
        paint(*painting, world);
    } else {
        world.change(std::get<SettingsChange>(command));
    }
}

void set_row(World& world, int y, std::span<const MaterialId> materials) {
    const Dice dice = world.dice(Purpose::Paint);
    const CellMaker maker(world);
    const Cells cells = world.grid.cells();
    Point at{0, y};
    for (const MaterialId material : materials) {
        if (*cells.at(at) != material) {
            world.present.insert(material);
            cells.put(cells.at(at), maker.make(material, at, static_cast<std::uint8_t>(dice.roll(at))));
        }
        ++at.x;
    }
    world.activity.stir({0, y, at.x, y + 1});
}

}  // namespace scree
