#include "plumes.hpp"

#include "colour.hpp"
#include "grid/scans.hpp"

namespace scree {
namespace {

// Returns the bounds of the cells and of all that they show in, or an empty area if there are none.
Rect shown_area(const TileCells& cells) {
    Lanes columns = 0;
    unsigned rows = 0;
    for (std::size_t line = 0; line < tile_height; ++line) {
        columns |= cells.rows[line];
        rows |= cells.rows[line] != 0 ? 1U << line : 0;
    }
    if (rows == 0) return {};
    const Point first{std::countr_zero(columns), std::countr_zero(rows)};
    const Point last{static_cast<int>(std::bit_width(columns)) - 1,
                     static_cast<int>(std::bit_width(rows)) - 1};
    return Rect::between(cells.corner + first, cells.corner + last).grown(Plumes::margin);
}

}  // namespace

void Plumes::learn(const MaterialTable& materials) {
    inks_ = {};
    const KnownTags& tags = materials.chemistry().tags();
    inks_.tongues.resize(materials.first_heavy());
    for (MaterialId id = 0; id < materials.first_heavy(); ++id) {
        for (unsigned shade = 0; shade < 256; shade += 8)
            inks_.gases.push_back(along(materials[id].colours, shade));
        for (unsigned tone = 0; tone < flame_tones; ++tone)
            inks_.tongues[id][tone] = along(materials[id].colours, 44 + tone * 211 / (flame_tones - 1));
        if (id != empty_id && !tags.glows.contains(id) && materials[id].behaviour != Behaviour::Bolt)
            (tags.flame.contains(id) ? inks_.flames : inks_.fumes).insert(id);
        if (materials[id].lifetime > 0) inks_.ageing.insert(id);
    }
    for (std::size_t index = 0; index < materials.size(); ++index) {
        const auto id = static_cast<MaterialId>(index);
        const MaterialId flame = materials.chemistry()[id].flame.id;
        if (const std::optional<Burning>& burns = materials[id].burns; burns && inks_.flames.contains(flame))
            inks_.fuels[id] = {flame, static_cast<std::uint8_t>(std::min(60 + 700 * burns->flames, 255.0))};
    }
}

std::size_t Plumes::index_of(Tile tile) const {
    const int index = tile.row * alight_.columns() + tile.column;
    return static_cast<std::size_t>(index);
}

Plumes::Reach Plumes::reach_of(const World& world, Tile tile) const {
    TileCells flames = cells_among(world, tile, inks_.flames);
    if (world.grid.uses(BurnPlane)) {
        const TileCells burning = cells_with_bits(world, tile, BurnPlane, 255);
        std::ranges::transform(flames.rows, burning.rows, flames.rows.begin(), std::bit_or{});
    }
    return {shown_area(cells_among(world, tile, inks_.fumes)), shown_area(flames)};
}

void Plumes::update(const World& world, TileSet& tiles) {
    const bool is_new = reaches_.empty();
    if (is_new && !world.present.meets(inks_.fumes) && !world.present.meets(inks_.flames) &&
        !world.grid.uses(BurnPlane))
        return;
    reaches_.resize(index_of({0, alight_.rows()}));
    const auto repaint = [&](Rect area) {
        if (!area.empty()) tiles.insert(area);
    };
    TileSet changed = tiles;
    // Flames flicker on every tick.
    if (std::exchange(tick_, world.counters.tick) != world.counters.tick) changed.insert(alight_);
    // A wall that comes or goes changes how the gas beside it spreads.
    changed.grown({1, 1}).for_each([&](Tile tile) {
        const Reach& own = reaches_[index_of(tile)];
        for (const Rect area : {own.fumes, own.flames}) {
            if (!area.empty() && changed.meets(area)) repaint(area);
        }
    });
    changed.for_each_by_rows([&](Tile tile) {
        const Reach& own = reaches_[index_of(tile)] = reach_of(world, tile);
        repaint(own.fumes);
        repaint(own.flames);
        own.flames.empty() ? alight_.erase(tile) : alight_.insert(tile);
    });
}

void Plumes::draw(const World& world, Tile tile, Picture& picture) const {
    const auto is_reached_by = [&](Rect Reach::*kind) {
        return any_tile_in(tile.cells().grown(margin).clipped(Rect::of(world.size())), [&](Tile other) {
            return !(reaches_[index_of(other)].*kind).clipped(tile.cells()).empty();
        });
    };
    if (reaches_.empty()) return;
    if (is_reached_by(&Reach::fumes))
        picture.fume_rows = plume_kernels::draw_fumes(world, inks_, tile, picture.fumes);
    if (is_reached_by(&Reach::flames))
        picture.flame_rows = plume_kernels::draw_flames(world, inks_, tile, picture.flames);
}

}  // namespace scree
