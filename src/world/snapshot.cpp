#include "snapshot.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>

#include "air/stamp_air.hpp"
#include "bodies/membership.hpp"
#include "table_fitting.hpp"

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

std::vector<MaterialId> ids_in_use(const World& world, Rect area) {
    std::array<bool, 256> used{};
    for (std::size_t plane = 0; plane < plane_count; ++plane) {
        if (!plane_list[plane].holds_materials || is_blank(world.grid, plane, area)) continue;
        const auto counts = histogram(world.grid, plane, area);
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

// Finds the runs of columns that are to be pasted from one of the snapshot's rows.
void find_runs(const std::uint8_t* numbers, const MaterialId* there, int width, Cover cover,
               const ByteMap& ids, MaterialId first_heavy, std::vector<std::pair<int, int>>& runs) {
    runs.clear();
    if (cover == Cover::All) runs.emplace_back(0, width);
    if (cover == Cover::All || numbers == nullptr) return;
    for (int x = 0; x < width; ++x) {
        if (ids[numbers[x]] == empty_id || (cover == Cover::Gaps && there[x] >= first_heavy)) continue;
        if (runs.empty() || runs.back().second != x) runs.emplace_back(x, x);
        ++runs.back().second;
    }
}

Snapshot cells_of(const World& world, Rect area) {
    Snapshot snapshot{area.size(), world.counters, world.settings(), {}, {}, {}};
    ByteMap numbers{};
    for (const MaterialId id : ids_in_use(world, area)) {
        numbers[id] = static_cast<std::uint8_t>(snapshot.materials.size());
        snapshot.materials.push_back(world.materials()[id].name);
    }
    for (std::size_t plane = 0; plane < plane_count; ++plane) {
        if (plane != MaterialPlane && is_blank(world.grid, plane, area)) continue;
        const int bytes = plane_list[plane].bytes;
        snapshot.planes[plane].resize(static_cast<std::size_t>(area.size().area() * bytes));
        std::uint8_t* to = snapshot.planes[plane].data();
        for (int y = area.top; y < area.bottom; ++y, to += area.width() * bytes) {
            copy_row(plane, world.grid.row(plane, y) + area.left * bytes, area.width(), to, numbers);
        }
    }
    snapshot.components = Components::copy(world, area);
    return snapshot;
}

}  // namespace

bool is_blank(const Grid& grid, std::size_t plane, Rect area) {
    const int bytes = plane_list[plane].bytes;
    for (int y = area.top; y < area.bottom && grid.uses(plane) && !area.empty(); ++y) {
        // A row is blank if it starts with zero and each byte equals the next.
        const std::uint8_t* const row = grid.row(plane, y) + std::ptrdiff_t{area.left} * bytes;
        if (*row != 0 || !std::equal(row + 1, row + std::ptrdiff_t{area.width()} * bytes, row)) return false;
    }
    return true;
}

std::array<std::int64_t, 256> histogram(const Grid& grid, std::size_t plane, Rect area) {
    // Neighbours are mostly alike; separate tallies keep each addition from waiting on the last.
    constexpr int ways = 4;
    std::array<std::array<std::int32_t, 256>, ways> tallies{};
    for (int y = area.top; y < area.bottom; ++y) {
        const std::uint8_t* row = grid.row(plane, y);
        for (int x = area.left; x < area.right; ++x) ++tallies[static_cast<std::size_t>(x) % ways][row[x]];
    }
    std::array<std::int64_t, 256> counts{};
    for (const auto& tally : tallies) std::ranges::transform(counts, tally, counts.begin(), std::plus{});
    return counts;
}

Snapshot snapshot_of(const World& world) {
    Snapshot snapshot = cells_of(world, Rect::of(world.size()));
    for (std::size_t plane = 0; plane < air_plane_count; ++plane)
        snapshot.air[plane] = air_bytes(world.air, plane, blocks_of(Rect::of(world.size())));
    return snapshot;
}

std::vector<std::uint8_t> air_bytes(const Air& air, std::size_t plane, Rect blocks) {
    std::int32_t bits = 0;
    for (int y = blocks.top; y < blocks.bottom; ++y)
        bits = std::reduce(air.at(plane, {blocks.left, y}), air.at(plane, {blocks.right, y}), bits,
                           std::bit_or{});
    std::vector<std::uint8_t> bytes;
    for (int y = blocks.top; y < blocks.bottom && bits != 0; ++y) {
        bytes.insert(bytes.end(), reinterpret_cast<const std::uint8_t*>(air.at(plane, {blocks.left, y})),
                     reinterpret_cast<const std::uint8_t*>(air.at(plane, {blocks.right, y})));
    }
    return bytes;
}

void put_air_bytes(const std::uint8_t* bytes, Air& air, std::size_t plane, Rect blocks) {
    const std::size_t row_bytes = static_cast<std::size_t>(blocks.width()) * sizeof(std::int32_t);
    for (int y = blocks.top; y < blocks.bottom; ++y, bytes += row_bytes)
        std::memcpy(air.at(plane, {blocks.left, y}), bytes, row_bytes);
    air.moving.insert(Rect::between(blocks.first() * block_side, blocks.last() * block_side));
}

void put_air(const Snapshot& snapshot, World& world) {
    for (std::size_t plane = 0; plane < air_plane_count && world.settings().air; ++plane) {
        if (!snapshot.air[plane].empty())
            put_air_bytes(snapshot.air[plane].data(), world.air, plane, blocks_of(Rect::of(world.size())));
    }
}

Snapshot snapshot_of(const World& world, Rect area) {
    Snapshot snapshot = cells_of(world, area);
    copy_pressure(world, area, snapshot);
    return as_a_stamp(std::move(snapshot));
}

Snapshot as_a_stamp(Snapshot snapshot) {
    snapshot.components.of<PlayerComponent>() = {};
    snapshot.components.of<ScriptComponent>() = {};
    return snapshot;
}

std::array<std::int64_t, 256> cells_by_id(const World& world) {
    auto by_id = histogram(world.grid, MaterialPlane, Rect::of(world.size()));
    for (const StoredLiquid& stored : world.flow.store) by_id[stored.liquid.id] += stored.cells;
    for (const Particle& particle : world.particles)
        by_id[particle.substance.id] += particle.substance.id >= world.materials().first_heavy() ? 1 : 0;
    return by_id;
}

std::vector<std::string> names_in(const Snapshot& snapshot) {
    std::vector<std::string> names = snapshot.materials;
    std::ranges::copy(snapshot.components.of<ParticleComponent>().materials, std::back_inserter(names));
    for (const FlowComponent::Stored& stored : snapshot.components.of<FlowComponent>().store)
        names.insert(names.end(), {stored.material, stored.of});
    for (const Player::Layer& layer : snapshot.components.of<PlayerComponent>().flask)
        names.insert(names.end(), {layer.material, layer.of});
    return names;
}

bool put_snapshot(const Snapshot& snapshot, World& world, Point corner, Cover cover) {
    if (!fit_table(world, entries_named(names_in(snapshot), world.index()))) return false;
    ByteMap ids{};
    std::ranges::transform(snapshot.materials, ids.begin(),
                           [&](const std::string& name) { return world.materials().id_of(name); });
    const Rect area = Rect::at(corner, snapshot.size).clipped(Rect::of(world.size()));
    if (area.empty()) return true;
    for (const MaterialId id : ids) world.present.insert(id);
    for (std::size_t plane = 0; plane < plane_count; ++plane) {
        if (!snapshot.planes[plane].empty()) world.grid.use(plane);
    }

    const Cells cells = world.grid.cells();
    std::vector<std::pair<int, int>> runs;
    const bool any_bodies =
        !world.body_set.bodies.empty() || !snapshot.components.of<BodyComponent>().bodies.empty();
    CellSet arrived(area.size());
    for (int y = area.top; y < area.bottom; ++y) {
        const std::ptrdiff_t first =
            std::ptrdiff_t{y - corner.y} * snapshot.size.width + area.left - corner.x;
        const auto source = [&](std::size_t plane, int x) {
            const auto& bytes = snapshot.planes[plane];
            return bytes.empty() ? nullptr : bytes.data() + (first + x) * plane_list[plane].bytes;
        };
        std::uint8_t* const row = cells.at({area.left, y});
        find_runs(source(MaterialPlane, 0), row, area.width(), cover, ids, world.materials().first_heavy(),
                  runs);
        for (const auto& [left, right] : runs) {
            for (int x = left; x < right && any_bodies; ++x) {
                arrived.insert({x, y - area.top});
                world.body_cells.erase({area.left + x, y});
            }
        }
        for (std::size_t plane = 0; cells.has(plane); ++plane) {
            for (const auto& [left, right] : runs) {
                std::uint8_t* const to = cells.bytes_in(plane, row + left);
                if (const std::uint8_t* const from = source(plane, left)) {
                    copy_row(plane, from, right - left, to, ids);
                } else {
                    std::fill_n(to, (right - left) * plane_list[plane].bytes, 0);
                }
            }
        }
    }
    world.activity.wake_motion(area);
    paste_pressure(snapshot, world, corner, cover);
    drop_released_members(world, area);
    snapshot.components.paste(world, {corner, cover == Cover::All ? area : Rect{},
                                      [&](Point at) { return arrived.contains(at - area.first()); }});
    return true;
}

}  // namespace scree
