#include "table_fitting.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace scree {
namespace {

constexpr std::size_t table_room = limits::materials + 1;  // `empty` takes one place.

EntrySet entries_in(const IdSet& ids, const MaterialTable& table) {
    EntrySet entries = EntrySet().set(0);
    for (std::size_t id = 0; id < table.size(); ++id) {
        if (ids.contains(static_cast<MaterialId>(id)))
            entries.set(table.entry_of(static_cast<MaterialId>(id)));
    }
    return entries;
}

IdSet census_of(const World& world) {
    std::array<bool, 256> found{};
    for (std::size_t plane = 0; plane < plane_count; ++plane) {
        if (plane_list[plane].holds_materials && world.grid.uses(plane)) world.grid.find_values(plane, found);
    }
    const auto note = [&](Substance substance) { found[substance.id] = found[substance.of] = true; };
    for (const Particle& particle : world.particles) note(particle.substance);
    for (const StoredLiquid& stored : world.flow.store) note(stored.liquid);
    IdSet present;
    for (std::size_t id = 0; id < found.size(); ++id) {
        if (found[id]) present.insert(static_cast<MaterialId>(id));
    }
    return present;
}

// Returns what the actors may leave behind.
EntrySet leavings_of_actors(const World& world) {
    std::uint64_t present = 0;
    for (const Actor& actor : world.actors) present |= std::uint64_t{1} << actor.species;
    EntrySet entries;
    const auto add = [&](std::string_view name) {
        entries.set(world.index().find_built_in(name).value_or(0));
    };
    for (std::uint64_t rest = present; rest != 0; rest &= rest - 1) {
        const Species& species = all_species()[static_cast<std::size_t>(std::countr_zero(rest))];
        std::ranges::for_each(species.leaves, add);
        add(species.lays);
        if (species.gait == Gait::Steered)
            std::ranges::for_each(all_species()[species_id_of(thrown_bomb)].leaves, add);
    }
    for (const Player::Layer& layer : world.player.flask)
        entries.set(world.index().id_of(layer.material)).set(world.index().id_of(layer.of));
    if (present != 0) std::ranges::for_each(std::array{ashes_of_an_actor, ice_of_an_actor}, add);
    return entries;
}

// Fills the table some way ahead, since each change of it renumbers the whole world.
bool provide_for(World& world, EntrySet materials) {
    constexpr int ticks_ahead = 3;
    EntrySet members = world.index().after_a_tick(materials);
    if (members.count() > table_room) return false;
    for (int ahead = 1; ahead < ticks_ahead; ++ahead) {
        const EntrySet further = world.index().after_a_tick(members);
        if (further.count() > table_room) break;
        materials = std::exchange(members, further);
    }
    world.renumber(std::make_shared<MaterialTable>(world.materials().shared_index(), members, materials));
    world.awaited.clear();
    return true;
}

// The places that are left go to what has been waited for, and then to what is likely to be.
EntrySet crowded_table(const World& world, EntrySet members, const EntrySet& leavings) {
    const MaterialIndex& index = world.index();
    const auto add = [&](Entry entry) {
        if (members.count() < table_room) members.set(entry);
    };
    const auto add_all = [&](const EntrySet& entries) {
        for (Entry entry = 0; entry < index.end(); ++entry) {
            if (entries[entry]) add(entry);
        }
    };
    const EntrySet likely = index.after_a_tick(members);
    std::ranges::for_each(world.awaited, add);
    for (const EntrySet* const entries : {&index.staples(), &leavings, &likely}) add_all(*entries);
    return members;
}

// A table needs a solid for the world's edge.
EntrySet with_a_solid(EntrySet materials, const MaterialIndex& index) {
    for (Entry entry = 0; entry < index.end(); ++entry) {
        if (materials[entry] && index[entry].state == State::Solid) return materials;
    }
    return materials.set(index.edge());
}

}  // namespace

bool fit_table(World& world, const EntrySet& more) {
    const EntrySet leavings = world.actors.empty() ? EntrySet() : leavings_of_actors(world);
    const MaterialTable& table = world.materials();
    const EntrySet coming = more | leavings;
    // Only a table that provides for something is that of a world with room.
    if (table.provided_for().contains(empty_id) && world.present.lies_within(table.provided_for()) &&
        (coming.none() || (coming & ~entries_in(table.provided_for(), table)).none())) {
        world.awaited.clear();
        return true;
    }
    if (provide_for(world, entries_in(world.present, table) | coming)) return true;
    world.present = census_of(world);
    const EntrySet present = entries_in(world.present, table);
    if (provide_for(world, present | coming)) return true;

    const EntrySet needed = with_a_solid(present | more, world.index());
    if (needed.count() > table_room) {
        world.notify(fmt::format("a world holds {} materials at once, so there is no room for another",
                                 limits::materials));
        return false;
    }
    const EntrySet members = crowded_table(world, needed, leavings);
    if (members != table.members() || table.provided_for().contains(empty_id))
        world.renumber(std::make_shared<MaterialTable>(table.shared_index(), members));
    return true;
}

EntrySet entries_named(std::span<const std::string> names, const MaterialIndex& index) {
    EntrySet entries;
    for (const std::string& name : names) entries.set(index.id_of(name));
    return entries;
}

void collect_shortages(World& world) {
    constexpr std::size_t most_awaited = 64;
    std::vector<Entry> lacking = world.shortages.take();
    if (lacking.empty()) return;
    std::ranges::sort(lacking);
    lacking.erase(std::unique(lacking.begin(), lacking.end()), lacking.end());
    std::ranges::sort(lacking, {}, [&](Entry entry) { return std::string_view(world.index()[entry].name); });
    if (entries_in(world.present, world.materials()).count() == table_room)
        world.notify(
            fmt::format("a world holds {} materials at once, so a change waits for room", limits::materials));
    std::erase_if(world.awaited, [&](Entry entry) { return std::ranges::count(lacking, entry) > 0; });
    world.awaited.insert(world.awaited.begin(), lacking.begin(), lacking.end());
    while (world.awaited.size() > most_awaited) world.awaited.pop_back();
}

}  // namespace scree
