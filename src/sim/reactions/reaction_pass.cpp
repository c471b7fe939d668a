#include "reaction_pass.hpp"

#include <algorithm>
#include <functional>

#include "behaviours/turn.hpp"
#include "candidates.hpp"

namespace scree {
namespace {

constexpr int tiles_worth_sharing = 16;
constexpr int lift_of_a_flame = air_unit / 400;
constexpr int lift_of_a_fireball = air_unit / 290;

using Turn = void (*)(Neighbourhood&);

template <std::size_t Row>
constexpr Turn turn_in_row() {
    if constexpr (behaviour_table[Row].acts) {
        return act<behaviour_table[Row].behaviour>;
    } else {
        return nullptr;
    }
}

Turn turn_for(Behaviour behaviour) {
    static constexpr auto turns = []<std::size_t... Rows>(std::index_sequence<Rows...>) {
        return std::array<Turn, sizeof...(Rows)>{turn_in_row<Rows>()...};
    }
    (std::make_index_sequence<behaviour_table.size()>());
    return turns[static_cast<std::size_t>(behaviour)];
}

bool is_rising_flame(const MaterialTable& materials, MaterialId id) {
    return materials[id].state == State::Gas && materials.chemistry().tags().flame.contains(id);
}

unsigned needs_to_burn(const World& world, MaterialId id) {
    const MaterialTable& materials = world.materials();
    const std::optional<Burning>& burns = materials[id].burns;
    if (!burns) return 0;
    if (burns->at <= room_temperature || burns->jolt > 0) return AlwaysBurns;
    if (!world.grid.uses(HeatPlane) && !world.present.meets(materials.chemistry().tags().flame)) return 0;
    const bool lights_cold = burns->shock > 0 || materials.thermals().melts().contains(id) ||
                             (world.grid.uses(ChargePlane) && materials.wiring().touchy.contains(id));
    const bool burns_inside = burns->sealed || materials.chemistry().tags().porous.contains(id);
    return (lights_cold ? BurnsWhenExposed : BurnsWhenKindled) | (burns_inside ? BurnsInside : 0);
}

unsigned needs_to_react(const World& world, MaterialId id) {
    const MaterialTable& materials = world.materials();
    unsigned needs = 0;
    for (const ReactionRule& rule : materials.chemistry()[id].rules) {
        const bool in_a_room = rule.above <= room_temperature && rule.below >= room_temperature;
        if ((!in_a_room && !world.grid.uses(HeatPlane)) || (rule.charged && !world.grid.uses(ChargePlane)))
            continue;
        if (rule.needs_pressure && (rule.pressure_above > 0 || rule.pressure_below < 0) &&
            world.air.loaded.empty())
            continue;
        if (!rule.needs_neighbour) {
            needs |= in_a_room || materials.thermals().unstable_in_a_room().contains(id) ? AlwaysReacts
                                                                                         : ReactsWhenWarm;
        } else if (rule.partners.contains(id)) {
            needs |= AlwaysReacts;
        } else if (rule.partners.contains(empty_id) || rule.partners.meets(world.present)) {
            needs |= ReactsWhenPartnered;
        }
    }
    return needs;
}

std::uint16_t needs_of(const World& world, MaterialId id) {
    const Material& material = world.materials()[id];
    unsigned needs = needs_to_burn(world, id) | needs_to_react(world, id);
    if (material.lifetime > 0 || describe(material.behaviour).acts || is_rising_flame(world.materials(), id))
        needs |= Acts;
    if (material.state == State::Liquid && world.grid.uses(HeatPlane) && world.settings().heat &&
        world.frame().strength != 0)
        needs |= ConvectsWhenWarmerThanAbove;
    return static_cast<std::uint16_t>(needs);
}

NeedsTable survey_needs(const World& world) {
    const MaterialTable& materials = world.materials();
    NeedsTable table{.flames = &materials.chemistry().tags().flame};
    for (std::size_t index = 1; index < materials.size(); ++index) {
        const auto id = static_cast<MaterialId>(index);
        if (!world.present.contains(id)) continue;
        NeedsTable::Entry& entry = table.by_id[id];
        entry = {.needs = needs_of(world, id), .partners = &materials.chemistry()[id].partners};
        if (entry.needs != 0) table.any.insert(id);
        if ((entry.needs & ~(ReactsWhenWarm | ConvectsWhenWarmerThanAbove)) != 0)
            table.in_the_cold.insert(id);
        if ((entry.needs & BurnsWhenKindled) == 0) continue;
        // The threshold is a degree low, to allow for rounding.
        const Thermal& thermal = materials.thermals()[{id}];
        const double warmth = materials[id].burns->at - room_temperature - 1;
        entry.kindling =
            warmth <= thermal.coolest ? -most_energy : std::min(thermal.energy_at(warmth), thermal.most);
    }
    return table;
}

void convect(Neighbourhood& site) {
    constexpr double least_difference = 0.1;  // degrees
    const auto is_cooler = [&](Point step) {
        return site.substance(step) == site.substance() && site.exists(step) &&
               site.energy() - static_cast<double>(site.energy(step)) >
                   least_difference * site.materials().thermals()[site.substance()].capacity;
    };
    if (!is_cooler(Neighbourhood::up) ||
        !site.happens_by(site.materials().physics(site.id()).fluidity / 400.0))
        return;
    // Warm liquid rises several cells at a time, or it would give its heat away before it got anywhere.
    Point step = Neighbourhood::up;
    for (int more = site.roll_below(reaction_reach); more > 0 && is_cooler(step + Neighbourhood::up); --more)
        step = step + Neighbourhood::up;
    if (const Point aloft = site.tilted(step); is_cooler(aloft) && std::abs(aloft.x) < reaction_reach)
        step = aloft;
    if (const Point aside = step + Point{site.roll_below(3) - 1, 0}; is_cooler(aside)) step = aside;
    if (!site.is_fresh(step)) site.move(step);
}

// Some of the smoke that a flame leaves starts as an ember.
void leave_behind(Neighbourhood& site) {
    const auto soot = static_cast<std::uint8_t>(shade_bits::soot_of(site.byte(ShadePlane)));
    site.create(Neighbourhood::here, site.nature().leaves);
    if (site.material().state != State::Gas) return;
    const int ember = site.roll_below(5) == 0 ? shade_bits::ember : 0;
    site.set_byte(ShadePlane, Neighbourhood::here,
                  shade_bits::sooted(site.byte(ShadePlane), std::max<int>(soot, 1)) | ember);
}

// Says which parts of a turn may have an effect.
struct Prospects {
    bool reacts;
    bool burns;
    bool convects;
};

void take_turn(Neighbourhood& site, Prospects prospects) {
    const Material& material = site.material();
    if (prospects.reacts && react(site)) return;
    site.begin(Neighbourhood::Stage::Burning);
    if ((prospects.burns || site.has_written()) && material.burns && burn(site)) return;
    site.begin(Neighbourhood::Stage::Acting);
    if (const Entry lacking = site.nature().lacking.to_act;
        lacking != 0 && (material.lifetime > 0 || describe(material.behaviour).acts) &&
        site.waits_for(lacking))
        return;
    if (material.lifetime > 0 && site.age(LifePlane, material.lifetime)) {
        site.note_sighting(change::Aged);
        const bool leaves = site.nature().leaves.id != empty_id && site.happens_by(material.residue);
        // What a flame leaves is not as hot as the flame.
        if (leaves && material.steady) return leave_behind(site);
        return site.transform(Neighbourhood::here, leaves ? site.nature().leaves : Substance{});
    }
    if (site.is_fresh(Neighbourhood::here)) return;
    if (is_rising_flame(site.materials(), site.id())) {
        site.draw_air_up(lift_of_a_flame);
    } else if (material.state == State::Gas &&
               shade_bits::soot_of(site.byte(ShadePlane)) == shade_bits::soot) {
        // The blackest smoke is a fireball. It is hot for most of its life, and its updraught rolls it into a
        // cap.
        constexpr int cold = 190;
        if (const int age = site.byte(LifePlane); age < cold)
            site.draw_air_up(lift_of_a_fireball * (cold - age) / cold);
    }
    if (const Turn behave = turn_for(material.behaviour)) behave(site);
    if (prospects.convects && !site.is_fresh(Neighbourhood::here)) convect(site);
}

void scan_tile(const ReactionContext& context, const NeedsTable& needs, Tile tile, bool rightward,
               bool downward) {
    const Rect area = tile.cells_in(context.world.size());
    const Lanes inside = ~Lanes{0} >> (tile_width - area.width());
    const std::ptrdiff_t up = -context.cells.offset(context.world.frame().down);
    const CandidateFinder find_candidates = candidate_finder();
    context.marks.prefetch(tile);
    const int onward = rightward ? tile_width : -tile_width;
    Neighbourhood site(context, tile);
    for (int row = 0; row < area.height(); ++row) {
        const int y = downward ? area.top + row : area.bottom - 1 - row;
        const std::uint8_t* const ids = context.cells.at({area.left, y});
        const Energy* const energies = &context.cells.energy(ids);
        __builtin_prefetch(ids + 2 * onward);
        Candidates found = find_candidates(context.cells, needs, ids, up);
        // A cell that gains a need during the scan has been marked, and so has no turn.
        if (found.needy == 0) continue;
        for (const Plane plane : {LifePlane, BurnPlane, OfPlane})
            __builtin_prefetch(context.cells.bytes_in(plane, ids) + onward);
        for (int x = 0; x < tile_width; x += tile_width / int{sizeof(Energy)})
            __builtin_prefetch(energies + onward + x);
        const Lanes& marked = context.marks.lanes({area.left, y});
        for (Lanes lanes = found.likely & inside & ~marked; lanes != 0; lanes &= ~marked) {
            const int lane = take_next(lanes, rightward);
            site.visit({area.left + lane, y});
            take_turn(site, {.reacts = (found.reacting >> lane & 1U) != 0,
                             .burns = (found.burning >> lane & 1U) != 0,
                             .convects = (needs.by_id[ids[lane]].needs & ConvectsWhenWarmerThanAbove) != 0 &&
                                         energies[lane] > energies[lane + up]});
            if (!site.has_written()) continue;
            // The write may have met the needs of the cells within reach.
            constexpr Lanes reached = (Lanes{2} << reaction_reach) - 1;
            const Lanes ahead = rightward
                                    ? reached << 1U << lane
                                    : reached << (tile_width - reaction_reach - 2) >> (tile_width - 1 - lane);
            lanes |= ahead & found.needy & inside;
            found.reacting |= ahead;
            found.burning |= ahead;
        }
    }
    if (!site.is_kept_awake()) return;
    Activity& activity = context.world.activity;
    site.has_quiet_writes() ? activity.keep_reacting(area.first()) : activity.keep_busy(area.first());
}

}  // namespace

void ReactionPass::run(const Tick& tick) {
    World& world = tick.world;
    ThreadPool& pool = tick.pool;
    world.activity.catch_up();
    const TileSet& busy = world.activity.busy();
    const int busy_tiles = busy.count();
    if (busy_tiles == 0) return;
    if (!world.grid.uses(HeatPlane) && !survey_needs(world).any.meets(world.present)) return;
    world.grid.use(HeatPlane);
    if (world.present.meets(world.materials().wiring().cloners)) world.grid.use(PartPlane);
    if (world.present.meets(world.materials().wiring().colouring)) world.grid.use(ColourPlane);
    const NeedsTable needs = survey_needs(world);
    const bool any_in_the_cold = needs.in_the_cold.meets(world.present);
    world.find_extras(tick.pool);
    const auto may_be_warm = [&](Tile tile) {
        const Rect around = tile.cells().grown(1);
        return world.with_extras.meets(around) || world.activity.written().meets(around);
    };

    const ReactionContext context{world,
                                  world.grid.cells(),
                                  marks_.view(),
                                  world.materials(),
                                  CellMaker(world),
                                  world.dice(Purpose::Reaction)};
    // The order changes from tick to tick, so that nothing spreads faster one way.
    const std::uint64_t order = context.dice.turn(0).roll({});
    const bool rightward = (order & 1U) != 0;
    const bool downward = (order & 2U) != 0;
    for (const int phase : {0, 1}) {
        const int first_row = (order & 4U) != 0 ? phase : 1 - phase;
        const auto scan_row = [&](int index) {
            for (int turn = 0; turn < busy.columns(); ++turn) {
                const Tile tile{rightward ? turn : busy.columns() - 1 - turn, first_row + 2 * index};
                if (world.activity.is_busy(tile) && (any_in_the_cold || may_be_warm(tile)))
                    scan_tile(context, needs, tile, rightward, downward);
            }
        };
        pool.run((busy.rows() - first_row + 1) / 2, std::ref(scan_row), busy_tiles >= tiles_worth_sharing);
    }
    world.activity.catch_up();
    busy.for_each([&](Tile tile) { context.marks.clear(tile); });
}

}  // namespace scree
