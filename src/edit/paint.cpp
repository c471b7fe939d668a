#include "paint.hpp"

#include <fmt/core.h>

#include "cell_maker.hpp"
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

// Applies an ink to single cells.
class Brushwork {
public:
    Brushwork(const Ink& ink, World& world) : ink_(ink), world_(world), maker_(world) {
        if (ink.material) {
            substance_ = world.materials().substance_of(*ink.material);
            if (ink.of && substance_->id != empty_id) substance_->of = world.materials().id_of(*ink.of);
            world.present.insert(substance_->id);
        }
        if (ink.temperature || ink.heat != 0 || ink.crush ||
            (substance_ && maker_.make(*substance_, {}, 0).needs_all_planes())) {
            world.grid.use_all_planes();
        }
        cells_ = world.grid.cells();
    }

    void apply(Point at, std::uint8_t noise) const {
        std::uint8_t* const cell = cells_.at(at);
        const MaterialTable& materials = world_.materials();
        if (substance_) cells_.put(cell, maker_.make(*substance_, at, noise));
        const std::optional<Substance>& crumbs = materials.chemistry()[*cell].crushed;
        const bool crushes = ink_.crush && crumbs;
        if (!crushes && !ink_.temperature && ink_.heat == 0) return;

        const double celsius = ink_.temperature.value_or(world_.temperature_at(at)) + ink_.heat;
        if (crushes) {
            cells_.put(cell, maker_.make(*crumbs, at, noise));
            world_.present.insert(crumbs->id);
        }
        cells_.energy(cell) = materials.thermals().energy({*cell, *cells_.in(OfPlane, cell)}, celsius,
                                                          world_.settings().ambient);
    }

private:
    const Ink& ink_;
    World& world_;
    CellMaker maker_;
    std::optional<Substance> substance_;
    Cells cells_;
};

void paint(const Paint& command, World& world) {
    const Dice dice = world.dice(Purpose::Paint).turn(world.counters.paintings);
    world.counters.paintings = (world.counters.paintings + 1) & limits::counter;
    const IdRange targets = targets_of(command.ink, world.materials());
    const Odds odds = odds_of(command.ink.coverage);
    const Brushwork brushwork(command.ink, world);
    for (const Span span : spans_of(command.shape, world)) {
        for (Point at{span.left, span.y}; at.x < span.right; ++at.x) {
            const MaterialId there = world.material_at(at);
            if (there < targets.first || there > targets.last) continue;
            const std::uint64_t roll = dice.roll(at);
            if (roll >> 32U < odds) brushwork.apply(at, static_cast<std::uint8_t>(roll));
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
    if (ink.material) static_cast<void>(world.materials().substance_of(*ink.material));
    if (ink.of) static_cast<void>(world.materials().id_of(*ink.of));
    if (!limits::temperature.holds(ink.temperature.value_or(0)) || !limits::warming.holds(ink.heat)) {
        throw Error(
            fmt::format("a temperature is {} to {}", limits::temperature.least, limits::temperature.most));
    }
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
    Point at{0, y};
    Substance substance;
    for (const MaterialId material : materials) {
        if (world.material_at(at) != material) {
            if (substance.id != material)
                substance = world.materials().substance_of(world.materials()[material].name);
            const Cell cell = maker.make(substance, at, static_cast<std::uint8_t>(dice.roll(at)));
            if (cell.needs_all_planes()) world.grid.use_all_planes();
            world.present.insert(material);
            world.grid.cells().put(world.grid.cells().at(at), cell);
        }
        ++at.x;
    }
    world.activity.stir({0, y, at.x, y + 1});
}

}  // namespace scree
