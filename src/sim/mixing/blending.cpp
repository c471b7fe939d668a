// Neighbouring cells of a liquid share their colours, and a miscible liquid dissolves in water as a colour.
#include "cell_maker.hpp"
#include "grid/scans.hpp"
#include "mixing_pass.hpp"

namespace scree {
namespace {

int channel_of(Colour colour, unsigned shift) {
    return static_cast<int>(colour >> shift & 255U);
}

int opacity_of(Colour colour) {
    return channel_of(colour, 24);
}

// Returns whether the eye could tell the two tints apart. Blending stops short of that, and so ends.
bool are_unlike(Colour a, Colour b) {
    constexpr int least = 3;
    const int thinner = std::min(opacity_of(a), opacity_of(b));
    return std::abs(opacity_of(a) - opacity_of(b)) >= least ||
           std::ranges::any_of(std::array{0U, 8U, 16U}, [&](unsigned shift) {
               return std::abs(channel_of(a, shift) - channel_of(b, shift)) * thinner >= 2 * least * 255;
           });
}

// Each cell gives the other a third of its pigment.
std::pair<Colour, Colour> blended(Colour a, Colour b) {
    const int passed = (opacity_of(a) - opacity_of(b)) / 3;
    const auto mix = [](Colour own, Colour other, int opacity) {
        const int total = 2 * opacity_of(own) + opacity_of(other);
        auto colour = static_cast<Colour>(opacity) << 24U;
        for (const unsigned shift : {0U, 8U, 16U}) {
            const int sum =
                2 * opacity_of(own) * channel_of(own, shift) + opacity_of(other) * channel_of(other, shift);
            colour |= static_cast<Colour>((sum + total / 2) / total) << shift;
        }
        return opacity == 0 ? 0 : colour;
    };
    return {mix(a, b, opacity_of(a) - passed), mix(b, a, opacity_of(b) + passed)};
}

void blend_tile(World& world, Tile tile) {
    constexpr std::uint64_t ticks_between_blends = 12;
    const Cells cells = world.grid.cells();
    const Dice dice = world.dice(Purpose::Soaking).turn(0);
    bool is_kept_awake = false;
    cells_among(world, tile, world.materials().flowing()).for_each([&](Point at) {
        std::uint8_t* const cell = cells.at(at);
        for (const Point step : {Point{1, 0}, Point{0, 1}}) {
            std::uint8_t* const other = cell + cells.offset(step);
            if (cells.colour(cell) == cells.colour(other) || *cell != *other) continue;
            const bool is_lucky = dice.roll(at * 2 + step) % ticks_between_blends == 0;
            if ((is_kept_awake && !is_lucky) || !are_unlike(cells.colour(cell), cells.colour(other)))
                continue;
            is_kept_awake = true;
            if (!is_lucky) continue;
            std::tie(cells.colour(cell), cells.colour(other)) =
                blended(cells.colour(cell), cells.colour(other));
            world.activity.wake_reactions(Rect::between(at, at + step));
        }
    });
    if (is_kept_awake) world.activity.keep_reacting(tile.cells().first());
}

void dissolve_in_tile(World& world, Tile tile) {
    // Water takes up no more once it is this opaque, or one drop would turn a whole jug.
    constexpr int saturated = 200;
    constexpr std::uint64_t ticks_to_dissolve = 6;
    const MaterialTable& materials = world.materials();
    const KnownTags& tags = materials.chemistry().tags();
    const Dice dice = world.dice(Purpose::Soaking).turn(1);
    cells_among(world, tile, tags.miscible).for_each([&](Point at) {
        const auto solvent = std::ranges::find_if(straight_steps, [&](Point step) {
            const MaterialId id = world.material_at(at + step);
            return materials.flowing().contains(id) && tags.wet.contains(id) && tags.clear.contains(id) &&
                   !tags.miscible.contains(id) &&
                   opacity_of(world.grid.colours(at.y + step.y)[at.x + step.x]) < saturated;
        });
        if (solvent == straight_steps.end() || !materials.liquids().contains(world.material_at(at))) return;
        world.activity.keep_reacting(at);
        if (dice.roll(at) % ticks_to_dissolve != 0) return;
        world.grid.use(ColourPlane);
        const Cells cells = world.grid.cells();
        const std::vector<Colour>& ramp = materials[*cells.at(at)].colours;
        Colour& tint = cells.colour(cells.at(at));
        if (tint == 0) tint = ramp[ramp.size() / 2];
        *cells.at(at) = *cells.at(at + *solvent);
        world.activity.wake_motion(Rect::of(at));
    });
}

}  // namespace

void blend_liquids(World& world, ThreadPool& pool) {
    const bool dissolves = world.present.meets(world.materials().chemistry().tags().miscible);
    if (!dissolves && !world.grid.uses(ColourPlane)) return;
    world.find_extras(pool);
    const TileSet& busy = world.activity.busy();
    for (Tile tile; tile.row < busy.rows(); ++tile.row) {
        for (tile.column = 0; tile.column < busy.columns(); ++tile.column) {
            if (!world.activity.is_busy(tile)) continue;
            if (dissolves) dissolve_in_tile(world, tile);
            const Rect around = tile.cells().grown(1);
            if (world.grid.uses(ColourPlane) &&
                (world.with_extras.meets(around) || world.activity.written().meets(around)))
                blend_tile(world, tile);
        }
    }
}

}  // namespace scree
