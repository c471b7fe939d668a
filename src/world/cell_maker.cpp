#include "cell_maker.hpp"

#include <algorithm>
#include <cstdlib>

namespace scree {
namespace {

// Rises from 0 to 255 and falls back over 512 steps.
int triangle(int step) {
    return std::abs((step & 511) * 2 - 511) / 2;
}

int byte_of(std::uint64_t roll) {
    return static_cast<int>(roll & 255U);
}

}  // namespace

CellMaker::CellMaker(World& world)
    : materials_(world.materials()),
      cells_(world.grid.cells()),
      ambient_(world.settings().ambient),
      texture_(world.counters.seed, 0, Purpose::Pattern),
      drift_(static_cast<int>(world.counters.tick % 512) * 3) {}

Cell CellMaker::make(Substance substance, Point at, std::uint8_t noise) const {
    Cell cell;
    if (substance.id == empty_id) return cell;
    cell.bytes[MaterialPlane] = substance.id;
    // 32 shades are as many as the eye tells apart, and they compress better than 256.
    cell.bytes[ShadePlane] =
        static_cast<std::uint8_t>(std::clamp(shade(materials_[substance.id].grain, at, noise), 0, 255) & ~7);
    cell.bytes[OfPlane] = substance.of;
    cell.energy = own_energy(substance);
    return cell;
}

Cell CellMaker::make_from(std::uint8_t* before, Substance substance, Point at, std::uint8_t noise) const {
    Cell cell = make(substance, at, noise);
    if (substance.id >= materials_.first_heavy() && substance.id < materials_.first_solid()) {
        for (const Plane plane : {VelocityXPlane, VelocityYPlane})
            cell.bytes[plane] = *cells_.in(plane, before);
    }
    return cell;
}

bool CellMaker::crumble(World& world, Point at, std::uint8_t noise) const {
    world.grid.use(HeatPlane);
    const Cells cells = world.grid.cells();
    std::uint8_t* const cell = cells.at(at);
    if (const Entry lacking = materials_.chemistry()[*cell].lacking.to_crumble; lacking != 0) {
        world.shortages.add(lacking);
        return false;
    }
    world.note_sighting(*cell, change::Crushed);
    const Substance pieces =
        materials_.chemistry()[*cell].crushed.value_or(Substance{materials_.chemistry().debris(), *cell});
    Cell broken = make(pieces, at, noise);
    if (pieces.id != empty_id) {
        const Thermals& thermals = materials_.thermals();
        broken.energy = thermals.energy(
            pieces, thermals.temperature({*cell}, cells.energy(cell), room_temperature), room_temperature);
        if (cells.has(ColourPlane)) broken.colour = cells.colour(cell);
    }
    cells.put(cell, broken);
    world.present.insert(pieces.id);
    world.activity.wake_motion(Rect::of(at));
    return pieces.id != empty_id && pieces.id < materials_.first_solid();
}

// Uses the material's own temperature, or else the ambient one, but keeps the cell well inside its phase.
Energy CellMaker::own_energy(Substance substance) const {
    const Thermal& thermal = materials_.thermals()[substance];
    double warmth = materials_[substance.id].temperature.value_or(ambient_) - room_temperature;
    if (thermal.cooled && warmth <= thermal.coolest)
        warmth = thermal.coolest + std::max(20.F, thermal.coolest / 8);
    if (thermal.heated && warmth >= thermal.warmest)
        warmth = std::max(thermal.warmest - 20, (thermal.warmest + thermal.coolest) / 2);
    return warmth == 0 ? 0 : thermal.energy_at(warmth);
}

int CellMaker::shade(Grain grain, Point at, int noise) const {
    switch (grain) {
        case Grain::Speckle: return noise;
        // Bands show both in what is drawn at once and in the pile that a long pour builds.
        case Grain::Layers:
            return (triangle(drift_ + at.y * 14 + triangle(at.x * 3) / 3) * 3 + noise * 5) / 8;
        case Grain::Ripple: return 64 + (triangle(drift_ + at.y * 24 + triangle(at.x * 5)) + 3 * noise) / 8;
        case Grain::Rock: {
            const Point bedded{at.x, at.y + at.x / 5 + smooth_noise(at, 5, 5) / 24};
            const int slab = smooth_noise(bedded, 5, 2) / 52 * 52;
            return (slab * 4 + smooth_noise(at, 2, 1) * 2 + noise) / 7 + 8;
        }
        case Grain::Timber:
            return (triangle(at.y * 110 + smooth_noise(at, 5, 3) * 3) * 3 + smooth_noise(at, 4, 0) * 3 +
                    noise) /
                   7;
        case Grain::Crystal: {
            const Point facet{(at.x + at.y + 16384) / 7, (at.x - 2 * at.y + 32768) / 11};
            return byte_of(texture_.roll(facet)) * 7 / 8 + noise / 8;
        }
        case Grain::Sheen:
            return (triangle((at.x + at.y) * 9) * 2 + smooth_noise(at, 5, 0) + noise / 2) / 4 + 16;
        case Grain::Plates: {
            constexpr int side = 12;
            const Point within{at.x % side, at.y % side};
            if (within.x == side - 1 || within.y == side - 1) return 0;
            const bool is_rivet = within.x % (side - 6) == 2 && within.y % (side - 6) == 2;
            if (is_rivet) return 255;
            return (within.x == 0 || within.y == 0 ? 170 : 100) +
                   byte_of(texture_.roll({at.x / side, at.y / side})) / 10;
        }
        case Grain::Bands: return at.y % 12 * 23;
        case Grain::Coils:
            return (at.x + at.y / 2) % 4 < 2 ? 150 + (at.x + at.y / 2) % 4 * 80 + noise / 16 : noise / 12;
        case Grain::Brick: {
            constexpr int width = 10;
            constexpr int height = 5;
            const int course = at.y / height;
            const int x = at.x + course % 2 * (width / 2);
            if (at.y % height == height - 1 || x % width == width - 1) return noise / 8;
            const int lit_edge = at.y % height == 0 ? 48 : 0;
            return 80 + byte_of(texture_.roll({x / width, course})) / 3 + noise / 6 + lit_edge;
        }
    }
    return noise;
}

// Returns value noise from 0 to 255, with features of about 2^log_width by 2^log_height cells.
int CellMaker::smooth_noise(Point at, int log_width, int log_height) const {
    const Point corner{at.x >> log_width, at.y >> log_height};
    const auto blend = [](int a, int b, int part, int log) {
        return a + ((b - a) * (part & ((1 << log) - 1)) >> log);
    };
    const auto along = [&](int y) {
        return blend(byte_of(texture_.roll({corner.x, y})), byte_of(texture_.roll({corner.x + 1, y})), at.x,
                     log_width);
    };
    return blend(along(corner.y), along(corner.y + 1), at.y, log_height);
}

}  // namespace scree
