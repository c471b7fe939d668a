#include "stamps.hpp"

#include <algorithm>
#include <cstring>

#include "table_fitting.hpp"

namespace scree {
namespace {

// Makes a stamp of that size, copying each cell from the place in `old` that `source_of` gives.
template <class SourceOf>
Snapshot resampled(const Snapshot& old, Size size, SourceOf source_of) {
    Snapshot made{size, old.counters, old.settings, old.materials, {}, {}};
    struct Layer {
        const std::uint8_t* from;
        std::uint8_t* to;
        int bytes;
    };
    std::vector<Layer> layers;
    const auto add = [&](const std::vector<std::uint8_t>& from, std::vector<std::uint8_t>& to, int bytes) {
        if (from.empty()) return;
        to.resize(static_cast<std::size_t>(size.area() * bytes));
        layers.push_back({from.data(), to.data(), bytes});
    };
    for (std::size_t plane = 0; plane < plane_count; ++plane)
        add(old.planes[plane], made.planes[plane], plane_list[plane].bytes);
    for (std::size_t plane = 0; plane < stamp_air_planes.size(); ++plane)
        add(old.cell_air[plane], made.cell_air[plane], sizeof(std::int32_t));
    std::vector<std::ptrdiff_t> sources(static_cast<std::size_t>(size.width));
    for (Point at; at.y < size.height; ++at.y) {
        at.x = 0;
        for (std::ptrdiff_t& source : sources) {
            const Point from = source_of(at);
            source = std::ptrdiff_t{from.y} * old.size.width + from.x;
            ++at.x;
        }
        for (auto& [from, to, bytes] : layers) {
            for (const std::ptrdiff_t source : sources) to = std::copy_n(from + source * bytes, bytes, to);
        }
    }
    return made;
}

}  // namespace

Stamp turned(const Snapshot& stamp, Turn turn, const MaterialTable& any_table) {
    const MaterialTable materials(any_table.shared_index(),
                                  entries_named(stamp.materials, any_table.index()));
    // Each turn is an exchange of the axes or none, and then a mirror along one.
    const bool exchanges = turn == Turn::Clockwise || turn == Turn::Anticlockwise;
    const bool mirrors_x = turn == Turn::Clockwise || turn == Turn::LeftToRight;
    const Size size = exchanges ? Size{stamp.size.height, stamp.size.width} : stamp.size;
    const auto exchanged = [&](Point at) { return exchanges ? Point{at.y, at.x} : at; };
    const auto mirrored = [&](Point at) {
        return mirrors_x ? Point{size.width - 1 - at.x, at.y} : Point{at.x, size.height - 1 - at.y};
    };
    Snapshot made = resampled(stamp, size, [&](Point at) { return exchanged(mirrored(at)); });
    if (exchanges) std::swap(made.planes[VelocityXPlane], made.planes[VelocityYPlane]);
    for (std::uint8_t& speed : made.planes[mirrors_x ? VelocityXPlane : VelocityYPlane])
        speed = static_cast<std::uint8_t>(-speed);
    std::vector<MaterialId> ids(made.materials.size());
    std::ranges::transform(made.materials, ids.begin(),
                           [&](const std::string& name) { return materials.id_of(name); });
    const auto facing_after = [&](Point way) {
        return facing_along(mirrored(exchanged(way)) - mirrored({}));
    };
    std::vector<std::uint8_t>& parts = made.planes[PartPlane];
    for (std::size_t cell = 0; cell < made.planes[MaterialPlane].size(); ++cell) {
        const MaterialId id = ids[made.planes[MaterialPlane][cell]];
        if (const PartKind& kind = materials.wiring().kinds[id]; kind.facings > 0) {
            parts.resize(made.planes[MaterialPlane].size());
            parts[cell] = with_facing(parts[cell], facing_after(kind.step_of(parts[cell])));
        } else if (materials.rules().headed().contains(id) && !parts.empty() &&
                   (parts[cell] & part_bits::facing) != 0) {
            // A heading counts eighths of a turn from the way that its rules are drawn to go.
            const auto drawn = static_cast<std::size_t>(materials.rules().forward(id));
            const Point way =
                facing_steps[(drawn + (parts[cell] & part_bits::facing) - 1) % facing_steps.size()];
            parts[cell] = with_facing(
                parts[cell], static_cast<Facing>((static_cast<std::size_t>(facing_after(way)) - drawn) %
                                                 facing_steps.size()));
        }
    }
    made.components = stamp.components;
    made.components.for_each([&]<class Kind>(Kind, auto& value) {
        value = Kind::turned(value, [&](Point at) { return mirrored(exchanged(at)); });
    });
    return std::make_shared<Snapshot>(std::move(made));
}

Stamp blank_stamp(Size size) {
    return std::make_shared<Snapshot>(Snapshot{size, {}, {}, {"empty"}, {}, {}});
}

Snapshot halved(const World& world) {
    const Snapshot whole = snapshot_of(world, Rect::of(world.size()));
    const auto source_of = [&](Point at) {
        for (const Point step : {Point{0, 0}, {1, 0}, {0, 1}, {1, 1}}) {
            const Point cell = at * 2 + step;
            if (world.size().contains(cell) && world.material_at(cell) >= world.materials().first_solid())
                return cell;
        }
        return at * 2;
    };
    Snapshot made = resampled(whole, halved(world.size()), source_of);
    const auto is_kept = [&](Point at) { return source_of({at.x / 2, at.y / 2}) == at; };
    made.components = whole.components;
    made.components.for_each([&]<class Kind>(Kind, auto& value) { value = Kind::halved(value, is_kept); });
    return made;
}

World remade(const World& world, std::shared_ptr<const MaterialIndex> materials) {
    World made(world.size(), std::make_shared<MaterialTable>(std::move(materials), EntrySet()),
               world.counters, world.settings());
    const Snapshot whole = snapshot_of(world);
    put_snapshot(whole, made);
    put_air(whole, made);
    return made;
}

World world_of(const Snapshot& stamp, std::shared_ptr<const MaterialTable> materials) {
    World world(stamp.size, std::move(materials), {});
    put_snapshot(stamp, world);
    return world;
}

}  // namespace scree
