#include "paint.hpp"

#include <fmt/core.h>

#include "actor_inks.hpp"
#include "air_inks.hpp"
#include "bodies/membership.hpp"
#include "body_inks.hpp"
#include "cell_maker.hpp"
#include "debris/severing.hpp"
#include "grid/speed.hpp"
#include "handling.hpp"
#include "limits.hpp"
#include "parts.hpp"
#include "pouring.hpp"
#include "scree/error.hpp"
#include "shapes.hpp"
#include "table_fitting.hpp"
#include "text.hpp"

namespace scree {
namespace {

// An ink may paint over the ids in this range, both ends included.
struct IdRange {
    MaterialId first = 0;
    MaterialId last = 255;
};

IdRange targets_of(const Ink& ink, const MaterialTable& materials) {
    if (!ink.over) return {};
    if (folded(*ink.over) == open_cells)
        return {empty_id, static_cast<MaterialId>(materials.first_heavy() - 1)};
    const std::optional<MaterialId> only = materials.find(*ink.over);
    return only ? IdRange{*only, *only} : IdRange{1, 0};
}

// Returns the materials that the ink brings into a world.
EntrySet materials_of(const Ink& ink, const MaterialIndex& materials) {
    EntrySet entries;
    for (const auto* const name : {&ink.material, &ink.of}) {
        if (!*name) continue;
        const ListedSubstance substance = materials.substance_of(**name);
        entries.set(substance.id).set(substance.of);
    }
    return entries;
}

// A pipe runs the way that it is drawn, unless the ink says otherwise.
Ink aimed(const Paint& command, const MaterialIndex& materials) {
    Ink ink = command.ink;
    const auto* const line = std::get_if<Line>(&command.shape);
    if (line == nullptr || line->from == line->to || ink.facing || !ink.material ||
        materials[materials.substance_of(*ink.material).id].behaviour != Behaviour::Pipe)
        return ink;
    const Vec way = Vec::of(line->to - line->from);
    ink.facing = facing_toward({way.x, way.y});
    return ink;
}

void paint_masses(std::span<const Span> spans, const Ink& ink, World& world) {
    if (ink.mass != 0 && !spans.empty()) add_mass(world, {bounds_of(spans).middle(), ink.mass});
    if (!ink.material || folded(*ink.material) != "empty" || ink.over || ink.coverage < 1) return;
    for (const Span span : spans)
        std::erase_if(world.masses, [&](const PointMass& mass) { return span.cells().contains(mass.at); });
}

// A flame that is painted into the gaps lights the fuel that it cannot replace.
void light_fuel(World& world, Point at) {
    world.grid.use(BurnPlane);
    std::uint8_t& burn = *world.grid.cells().in(BurnPlane, world.grid.cells().at(at));
    burn = std::max<std::uint8_t>(burn, 1);
}

// Applies an ink to single cells.
class Brushwork {
public:
    Brushwork(const Ink& ink, World& world) : ink_(ink), world_(world), maker_(world) {
        if (ink.of) {
            // A melt's name stands for what it is a melt of, unless it is the name of the melt itself.
            const MaterialTable& materials = world.materials();
            const Substance named = materials.substance_of(*ink.of);
            of_ = materials.index().has(*ink.of) ? Poured{named.id} : Poured{named.of, PouredAs::Molten};
            world.present.insert(of_->material);
            if (of_->form != PouredAs::Plain) world.grid.use(PartPlane);
        }
        if (ink.material) {
            substance_ = world.materials().substance_of(*ink.material);
            if (of_ && substance_->id != empty_id) substance_->of = of_->material;
            world.present.insert(substance_->id);
            world.grid.use(maker_.make(*substance_, {}, 0).last_plane());
        }
        if (ink.temperature || ink.heat != 0 || ink.crush || ink.of || ink.rate || ink.reset == Reset::Heat)
            world.grid.use(HeatPlane);
        if (ink.spark || ink.setting || ink.facing || ink.on || ink.wired) world.grid.use(PartPlane);
        if (ink.colour && *ink.colour >> 24U != 0) {
            colour_ = *ink.colour;
            world.grid.use(ColourPlane);
        }
        cells_ = world.grid.cells();
    }

    void apply(Point at, std::uint8_t noise) const {
        std::uint8_t* const cell = cells_.at(at);
        if (substance_) {
            const MaterialTable& materials = world_.materials();
            const bool stays_a_bed =
                materials.bedding().contains(*cell) && materials.bedding().contains(substance_->id);
            if (*cell != empty_id && !materials.rigid().contains(substance_->id) && !stays_a_bed)
                world_.note_digging(at);
            cells_.put(cell, maker_.make(*substance_, at, noise));
        }
        if (ink_.crush || ink_.temperature || ink_.heat != 0) crush_and_heat(at, noise);
        if (ink_.reset == Reset::Heat)
            cells_.energy(cell) = maker_.make({*cell, *cells_.in(OfPlane, cell)}, at, noise).energy;
        if (ink_.reset == Reset::Sparks && cells_.has(ChargePlane)) cells_.charge(cell) = 0;
        if (*cell == empty_id) return;
        if (ink_.colour && cells_.has(ColourPlane)) cells_.colour(cell) = colour_;
        set_part(cell);
        if (ink_.spark) world_.spark(at);
        if (ink_.velocity && *cell < world_.materials().first_solid()) {
            *cells_.in(VelocityXPlane, cell) = stored_speed(ink_.velocity->x);
            *cells_.in(VelocityYPlane, cell) = stored_speed(ink_.velocity->y);
        }
    }

private:
    void set_part(std::uint8_t* cell) const {
        const PartKind& kind = world_.materials().wiring().kinds[*cell];
        const std::optional<double>& value = kind.has_rate ? ink_.rate : ink_.setting;
        const auto set_bit = [&](std::uint8_t bit, bool set) {
            cells_.part(cell) = static_cast<std::uint8_t>((cells_.part(cell) & ~bit) | (set ? bit : 0));
        };
        if (of_ && !kind.of_means.empty()) *cells_.in(OfPlane, cell) = of_->material;
        if (of_ && kind.pours) {
            *cells_.in(OfPlane, cell) = of_->material;
            // A cloner that is told what to pour forgets the heat and colour of what it had learnt.
            if (cells_.has(PartPlane))
                cells_.part(cell) = of_->part_from(cells_.part(cell) & part_bits::wired);
        }
        if (value && kind.dial && kind.dial->steps > 0)
            kind.dial->write(*value, *cells_.in(LifePlane, cell), cells_.part(cell));
        if (ink_.facing && kind.facings > 0) cells_.part(cell) = with_facing(cells_.part(cell), *ink_.facing);
        if (ink_.on && !kind.on_means.empty()) set_bit(part_bits::on, *ink_.on);
        if (ink_.wired && kind.may_be_wired) set_bit(part_bits::wired, *ink_.wired);
    }

    void crush_and_heat(Point at, std::uint8_t noise) const {
        std::uint8_t* const cell = cells_.at(at);
        const MaterialTable& materials = world_.materials();
        const std::optional<Substance>& crumbs = materials.chemistry()[*cell].crushed;
        const bool crushes = ink_.crush && crumbs;
        if (crushes) world_.note_sighting(*cell, change::Crushed);
        if (!crushes && !ink_.temperature && ink_.heat == 0) return;

        const double celsius = ink_.temperature.value_or(world_.temperature_at(at)) + ink_.heat;
        if (crushes) {
            Cell crushed = maker_.make(*crumbs, at, noise);
            if (cells_.has(ColourPlane)) crushed.colour = cells_.colour(cell);
            crushed.bytes[ShadePlane] |= world_.note_replacement(at, crumbs->id, true);
            cells_.put(cell, crushed);
            world_.present.insert(crumbs->id);
        }
        cells_.energy(cell) =
            materials.thermals().energy({*cell, *cells_.in(OfPlane, cell)}, celsius,
                                        world_.settings().ambient, world_.boiling_shift_at(at));
    }

    const Ink& ink_;
    World& world_;
    CellMaker maker_;
    std::optional<Substance> substance_;
    std::optional<Poured> of_;
    Colour colour_ = 0;
    Cells cells_;
};

}  // namespace

std::int64_t check(const Paint& command, const MaterialIndex& materials, Size world) {
    const Ink& ink = command.ink;
    materials_of(ink, materials);
    limits::check_temperature(ink.temperature.value_or(0));
    if (!limits::warming.holds(ink.heat))
        throw Error(fmt::format("a change of temperature is within ±{} degrees", limits::warming.most));
    if (ink.over && folded(*ink.over) != open_cells) static_cast<void>(materials.id_of(*ink.over));
    if (!limits::chance.holds(ink.coverage)) throw Error("coverage is 0 to 1");
    if (!limits::chance.holds(ink.rate.value_or(0))) throw Error("a rate is 0 to 1");
    if (ink.velocity && !(limits::throwing.holds(ink.velocity->x) && limits::throwing.holds(ink.velocity->y)))
        throw Error(fmt::format("each part of a velocity is within ±{} cells a tick", limits::throwing.most));
    if (!limits::mass.holds(ink.mass))
        throw Error(fmt::format("a mass is within ±{:.0f} cells", limits::mass.most));
    if (ink.wind && !(limits::speed.holds(ink.wind->x) && limits::speed.holds(ink.wind->y)))
        throw Error(fmt::format("each part of a wind is within ±{} cells a tick", limits::speed.most));
    if (!limits::pressure.holds(ink.pressure))
        throw Error(fmt::format("pressure is within ±{}", limits::pressure.most));
    if (!limits::warming.holds(ink.setting.value_or(0))) throw Error("a part's setting is out of range");
    limits::check_spin(ink.spin.value_or(0));
    const Point carry = checked(ink.carry.value_or(Point{}));
    if (std::max(std::abs(carry.x), std::abs(carry.y)) > limits::carry)
        throw Error(fmt::format("cells are carried {} cells at most along each axis", limits::carry));
    const int visits =
        1 + (ink.stir ? stir_reach : 0) + (ink.carry ? 8 + std::abs(carry.x) + std::abs(carry.y) : 0);
    return visits * drawing_cost(command.shape, world) +
           (ink.body == true ? std::int64_t{limits::body_cells} : 0);
}

void execute(const Paint& command, World& world) {
    if (!fit_table(world, materials_of(command.ink, world.index()))) return;
    const Dice dice = world.dice(Purpose::Paint).turn(world.counters.paintings);
    world.counters.count_a_painting();
    const Ink ink = aimed(command, world.index());
    const IdRange targets = targets_of(ink, world.materials());
    const Odds odds = odds_of(ink.coverage);
    const Brushwork brushwork(ink, world);
    const std::vector<Span> spans = spans_of(command.shape, world);
    const bool airy = ink.pressure != 0 || ink.wind || ink.reset == Reset::Air;
    const bool lights_fuel =
        ink.material && ink.over && folded(*ink.over) == open_cells &&
        world.materials().chemistry().tags().flame.contains(
            world.materials().substance_of(*ink.material).id) &&
        world.materials().substance_of(*ink.material).id < world.materials().first_heavy();
    std::vector<Point> touched;
    BodyInk body_ink(ink, world);
    const bool bodily = body_ink.has_work();
    for (const Span span : spans) {
        for (Point at{span.left, span.y}; at.x < span.right; ++at.x) {
            const MaterialId there = world.material_at(at);
            if (there > targets.last && lights_fuel && world.materials()[there].burns) light_fuel(world, at);
            if (there < targets.first || there > targets.last) continue;
            const std::uint64_t roll = dice.roll(at);
            if (roll >> 32U >= odds) continue;
            if (bodily) body_ink.before_painting(at);
            brushwork.apply(at, static_cast<std::uint8_t>(roll));
            if (ink.stir || ink.carry || airy) touched.push_back(at);
        }
        world.activity.wake_motion(span.cells());
    }
    if (bodily) body_ink.finish(spans);
    loosen_what_is_cut_off(world, Cutter::Hand);
    paint_actors(spans, ink, world);
    paint_masses(spans, ink, world);
    if (airy) paint_air(touched, ink, world);
    if (ink.stir) stir_cells(touched, spans, dice.turn(0), world);
    if (ink.carry) carry_cells(std::move(touched), bounds_of(spans).middle(), *ink.carry, world);
}

void set_row(World& world, int y, std::span<const MaterialId> materials) {
    const Dice dice = world.dice(Purpose::Paint);
    const CellMaker maker(world);
    Point at{0, y};
    Substance substance;
    for (const MaterialId material : materials) {
        if (world.material_at(at) != material) {
            if (substance.id != material)
                substance = {material, world.materials().chemistry()[material].emits.id};
            const Cell cell = maker.make(substance, at, static_cast<std::uint8_t>(dice.roll(at)));
            world.grid.use(cell.last_plane());
            world.present.insert(material);
            world.grid.cells().put(world.grid.cells().at(at), cell);
            if (!world.body_set.bodies.empty()) world.body_cells.erase(at);
        }
        ++at.x;
    }
    world.activity.wake_motion({0, y, at.x, y + 1});
    drop_released_members(world, {0, y, at.x, y + 1});
}

}  // namespace scree
