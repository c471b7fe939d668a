#include "hash.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <xxhash.h>

#include "names.hpp"
#include "snapshot.hpp"

namespace scree {
namespace {

// Lists the materials in the world and all that they can turn into or make, sorted by name.
std::vector<Entry> materials_that_matter(const Snapshot& snapshot, const MaterialIndex& materials) {
    std::vector<Entry> found;
    EntrySet seen = EntrySet().set(0);
    const auto note = [&](Entry entry) {
        if (!seen[entry]) seen.set(found.emplace_back(entry));
    };
    for (const std::string& name : names_in(snapshot)) note(materials.id_of(name));
    for (std::size_t next = 0; next < found.size();) {
        const MaterialIndex::Links& links = materials.links(found[next++]);
        std::ranges::for_each(links.physical, note);
        for (const MaterialIndex::Links::Yield& yield : links.chemical)
            std::ranges::for_each(yield.products, note);
        std::ranges::for_each(links.ruled, note);
    }
    std::ranges::sort(found, {}, [&](Entry entry) { return std::string_view(materials[entry].name); });
    return found;
}

}  // namespace

std::uint64_t hash_of(const World& world) {
    const Snapshot snapshot = snapshot_of(world);
    // Numbers go in as text, so that byte order and struct padding play no part.
    const Counters& counters = snapshot.counters;
    const Settings& settings = snapshot.settings;
    const std::string header =
        fmt::format("{} {} {} {} {} {} {} {} {} {} {} {} {} {}\n{}", snapshot.size.width,
                    snapshot.size.height, counters.seed, counters.tick, counters.paintings,
                    counters.neck_credit, edges_names.of(settings.edges), settings.gravity.x,
                    settings.gravity.y, settings.neck.grains, settings.neck.seconds, settings.heat,
                    settings.ambient, settings.air, fmt::join(snapshot.materials, "\n"));
    std::uint64_t hash = XXH3_64bits(header.data(), header.size());
    const auto add = [&](const auto& bytes) {
        hash = XXH3_64bits_withSeed(bytes.data(), bytes.size(), hash);
    };
    // A blank plane is left out, so that adding a plane changes no hash.
    for (std::size_t plane = 0; plane < plane_count; ++plane) {
        if (snapshot.planes[plane].empty()) continue;
        add(plane_list[plane].name);
        add(snapshot.planes[plane]);
    }
    for (std::size_t plane = 0; plane < air_plane_count; ++plane) {
        if (snapshot.air[plane].empty()) continue;
        add(air_plane_names[plane]);
        add(snapshot.air[plane]);
    }
    Components::hash(world, add);
    for (const Entry entry : materials_that_matter(snapshot, world.index()))
        add(world.index().definition(entry));
    return hash;
}

}  // namespace scree
