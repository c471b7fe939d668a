#include "snapshot.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "names.hpp"
#include "scree/error.hpp"

namespace scree {
namespace {

using ByteMap = std::array<std::uint8_t, 256>;

static_assert(std::endian::native == std::endian::little, "planes are stored as they lie in memory");

void copy_row(std::size_t plane, const std::uint8_t* from, int cells, std::uint8_t* to, const ByteMap& ids) {
    if (plane_list[plane].holds_materials) {
        std::transform(from, from + cells, to, [&](std::uint8_t id) { return ids[id]; });
    } else {
        std::copy_n(from, cells * plane_list[plane].bytes, to);
    }
}

bool is_blank(const Grid& grid, std::size_t plane) {
    if (plane == MaterialPlane) return false;
    if (plane >= motion_planes && !grid.uses_all_planes()) return true;
    for (int y = 0; y < grid.size().height; ++y) {
        const std::uint8_t* const row = grid.row(plane, y);
        if (std::reduce(row, row + grid.size().width * plane_list[plane].bytes, 0, std::bit_or{}) != 0)
            return false;
    }
    return true;
}

std::vector<MaterialId> ids_in_use(const World& world) {
    std::array<bool, 256> used{};
    for (std::size_t plane = 0; plane < plane_count; ++plane) {
        if (!plane_list[plane].holds_materials || is_blank(world.grid, plane)) continue;
        const auto counts = histogram(world.grid, plane);
        for (std::size_t id = 0; id < used.size(); ++id) used[id] = used[id] || counts[id] > 0;
    }
    std::vector<MaterialId> ids{empty_id};
    for (std::size_t id = 1; id < used.size(); ++id) {
        if (used[id]) ids.push_back(static_cast<MaterialId>(id));
    }
    std::sort(ids.begin() + 1, ids.end(), [&](MaterialId a, MaterialId b) {
        return world.materials()[a].name < world.materials()[b].name;
    });
    return ids;
}

}  // namespace

std::array<std::int64_t, 256> histogram(const Grid& grid, std::size_t plane) {
    // Neighbours are mostly alike; separate tallies keep each addition from waiting on the last.
    constexpr int ways = 4;
    std::array<std::array<std::int32_t, 256>, ways> tallies{};
    const Size size = grid.size();
    for (int y = 0; y < size.height; ++y) {
        const std::uint8_t* row = grid.row(plane, y);
        for (int x = 0; x < size.width; ++x) ++tallies[static_cast<std::size_t>(x) % ways][row[x]];
    }
    std::array<std::int64_t, 256> counts{};
    for (const auto& tally : tallies) std::ranges::transform(counts, tally, counts.begin(), std::plus{});
    return counts;
}

Snapshot snapshot_of(const World& world) {
    const Size size = world.size();
    Snapshot snapshot{size, world.counters, world.settings(), {}, {}};
    ByteMap numbers{};
    for (const MaterialId id : ids_in_use(world)) {
        numbers[id] = static_cast<std::uint8_t>(snapshot.materials.size());
        snapshot.materials.push_back(world.materials()[id].name);
    }
    for (std::size_t plane = 0; plane < plane_count; ++plane) {
        if (is_blank(world.grid, plane)) continue;
        snapshot.planes[plane].resize(static_cast<std::size_t>(size.area() * plane_list[plane].bytes));
        std::uint8_t* to = snapshot.planes[plane].data();
        for (int y = 0; y < size.height; ++y, to += size.width * plane_list[plane].bytes) {
            copy_row(plane, world.grid.row(plane, y), size.width, to, numbers);
        }
    }
    return snapshot;
}

void restore_cells(const Snapshot& snapshot, World& world) {
    ByteMap ids{};
    if (snapshot.materials.size() > ids.size()) throw Error("too many materials are listed");
    std::ranges::transform(snapshot.materials, ids.begin(),
                           [&](const std::string& name) { return world.materials().id_of(name); });

    for (const MaterialId id : ids) world.present.insert(id);

    const Rect area = Rect::of(snapshot.size).clipped(Rect::of(world.size()));
    const Cells cells = world.grid.cells();
    for (std::size_t plane = 0; plane < plane_count; ++plane) {
        const auto& bytes = snapshot.planes[plane];
        if (bytes.empty()) continue;
        if (plane >= motion_planes) world.grid.use_all_planes();
        if (plane_list[plane].holds_materials && std::ranges::max(bytes) >= snapshot.materials.size()) {
            throw Error("a cell holds a material that is not listed");
        }
        const std::uint8_t* from = bytes.data();
        for (int y = 0; y < area.bottom; ++y, from += snapshot.size.width * plane_list[plane].bytes) {
            copy_row(plane, from, area.width(), cells.bytes_in(plane, cells.at({0, y})), ids);
        }
    }
    // A damaged or edited file must not make a sum overflow.
    for (Point at; at.y < area.bottom && !snapshot.planes[HeatPlane].empty(); ++at.y) {
        for (at.x = 0; at.x < area.right; ++at.x) {
            Energy& energy = cells.energy(cells.at(at));
            energy = std::clamp(energy, -most_energy, most_energy);
        }
    }
    world.activity.stir(area);
}

std::uint64_t hash_of(const Snapshot& snapshot) {
    // As text, so that byte order and struct padding play no part.
    const Counters& counters = snapshot.counters;
    const Settings& settings = snapshot.settings;
    const std::string header = fmt::format(
        "{} {} {} {} {} {} {} {} {} {} {} {} {}\n{}", snapshot.size.width, snapshot.size.height,
        counters.seed, counters.tick, counters.paintings, counters.neck_credit,
        edges_names.of(settings.edges), settings.gravity.x, settings.gravity.y, settings.neck.grains,
        settings.neck.seconds, settings.heat, settings.ambient, fmt::join(snapshot.materials, "\n"));
    std::uint64_t hash = XXH3_64bits(header.data(), header.size());
    for (const auto& bytes : snapshot.planes) hash = XXH3_64bits_withSeed(bytes.data(), bytes.size(), hash);
    return hash;
}

}  // namespace scree
