#include "shader.hpp"

#include <cmath>
#include <utility>

#include "block_counts.hpp"
#include "colour.hpp"
#include "grid/speed.hpp"
#include "shader_row.hpp"

namespace scree {
namespace {

constexpr unsigned shades = 32;
constexpr Colour behind_liquids = 0xff181c33;
constexpr Colour daylight = 0xfffff6e0;
constexpr Colour foam = 0xfff0faff;

constexpr std::array<Colour, 6> embers{0xff5c1408, 0xffc0300a, 0xffff7a1a,
                                       0xffffc84a, 0xfffff0b8, 0xffffffff};
// A cell's facing has two bits. `on_top` means open space above. `other_face` means that a solid has open
// space below, or that a liquid is running.
constexpr unsigned on_top = 1;
constexpr unsigned other_face = 2;
constexpr unsigned facings = 4;

constexpr std::size_t lut_index(MaterialId material, unsigned facing, unsigned shade) {
    return (material * facings + facing) * shades + shade * shades / 256;
}

Unlit marks_of(State state) {
    switch (state) {
        case State::Liquid: return 0;  // Its depth darkens it instead.
        case State::Powder: return unlit::darkening(60);
        case State::Solid: return unlit::darkening(72);
        default: return unlit::open | unlit::darkening(72);
    }
}

Colour faced(Colour colour, State state, unsigned facing) {
    if (state == State::Liquid) {
        const Colour pale = blend(colour, foam, 170);
        return blend(colour, pale,
                     ((facing & on_top) != 0 ? 210 : 0) + ((facing & other_face) != 0 ? 44 : 0));
    }
    if ((facing & on_top) != 0) return blend(colour, daylight, 56);
    return (facing & other_face) != 0 && state == State::Solid ? blend(colour, opaque, 72) : colour;
}

Colour sooty(Colour colour, std::uint8_t shade) {
    return blend(colour, char_colour, 66 * static_cast<unsigned>(shade_bits::soot_of(shade)));
}

// Counts those cells of each block that `cells_of` gives for a row. Past the world's edge, its last cells
// count again.
template <class CellsOf>
void count_by_blocks(const Survey& survey, int width, TileSources::Sums& filled, CellsOf cells_of) {
    const Lanes last = Lanes{1} << (width - 1);
    for (std::size_t top = 0; top < tile_height; top += block_side) {
        std::array<Lanes, block_side> rows{};
        for (std::size_t line = 0; line < rows.size(); ++line) {
            const Lanes cells = cells_of(survey[top + line]);
            rows[line] = cells | (Lanes{0} - (cells & last));
        }
        std::ranges::copy(counts_by_block(rows), &filled[top / block_side * tile_blocks.width]);
    }
}

}  // namespace

Shader::Shader(const World& world, Look look)
    : look_(look),
      lit_(look.light && look.view == View::Normal),
      plumes_(world.size()),
      specks_(world.size()) {
    if (lit_) depths_.emplace(world.size(), static_cast<int>(deepest_shade) * one_cell);
    if (look.view == View::Pressure) depths_.emplace(world.size(), std::numeric_limits<std::uint16_t>::max());
    if (look.view == View::Normal) backdrop_.emplace(world.size(), world.settings().sky);
    for (unsigned step = 0; step < embers_.size(); ++step) embers_[step] = along(embers, step);
    learn(world.materials());
}

void Shader::learn(const MaterialTable& materials) {
    plumes_.learn(materials);
    lut_.resize(materials.size() * facings * shades);
    terms_ = {};
    terms_.least_glow = std::numeric_limits<Energy>::max();
    for (std::size_t index = 0; index < materials.size(); ++index) {
        const auto id = static_cast<MaterialId>(index);
        const Material& material = materials[id];
        const PartKind& kind = materials.wiring().kinds[id];
        const bool glows = materials.chemistry().tags().glows.contains(id);
        opacities_[id] = static_cast<std::uint8_t>(along(material.colours, 128) >> 24U);
        const bool is_glassy = material.state == State::Solid && opacities_[id] < 255 && backdrop_;
        if (is_glassy) terms_.glassy.insert(id);
        if (kind.facings > 0 || material.behaviour == Behaviour::Switch ||
            material.behaviour == Behaviour::Lamp || !kind.on_means.empty() ||
            material.behaviour == Behaviour::InsulatedWire ||
            kind.dial.value_or(rate_dial).name == channel_dial.name ||
            (glows && id >= materials.first_heavy()))
            terms_.parts.insert(id);
        terms_.first_glow[id] = id < materials.first_heavy()
                                    ? std::numeric_limits<Energy>::max()
                                    : static_cast<Energy>(materials.thermals()[{id}].capacity * first_glow);
        terms_.least_glow = std::min(terms_.least_glow, terms_.first_glow[id]);
        for (unsigned shade = 0; shade < 256; shade += 256 / shades) {
            const Colour own = along(material.colours, shade);
            for (unsigned facing = 0; facing < facings; ++facing) {
                Colour colour = faced(is_glassy ? own : over(behind_liquids, own), material.state, facing);
                if (look_.view == View::Flat) colour = flat_colour(material);
                if (look_.view == View::State) colour = state_colour(material.state);
                lut_[lut_index(id, facing, shade)] = (colour & rgb) | marks_of(material.state);
            }
        }
    }
}

void Shader::prepare(const World& world, TileSet& tiles, TileSet& restaged) {
    if (look_.view == View::Gravity) {
        if (std::exchange(laws_of_field_, world.settings()) != world.settings()) field_ = {};
        if (field_.update(world, restaged)) restaged.fill();
    }
    if (backdrop_) plumes_.update(world, tiles);
    if (depths_) depths_->update(world, tiles);
    specks_.update(world, backdrop_.has_value(), tiles);
    if (backdrop_) backdrop_->follow(world.counters.tick, restaged);
    tiles.insert(restaged);
}

void Shader::paint(const World& world, Tile tile, Colour* pixels, std::ptrdiff_t pitch) const {
    const Survey survey = survey_of(world, tile, terms_);
    TileSources unused;
    Plumes::Picture plumes;
    plumes_.draw(world, tile, plumes);
    for (std::size_t line = 0; line < tile_height; ++line, pixels += pitch) {
        Row row(world, tile, line, survey, pixels, unused);
        row.plumes = &plumes;
        shade_row(row);
        for (std::size_t x = 0; x < tile_width; ++x) pixels[x] |= opaque;
    }
}

TileRows Shader::shade(const World& world, Tile tile, UnlitTile& cells, TileRows& bare,
                       TileSources& sources) const {
    const Survey survey = survey_of(world, tile, terms_);
    const int width = tile.cells_in(world.size()).width();
    count_by_blocks(survey, width, sources.filled, [](const RowSurvey& row) { return row.heavy; });
    if (lighting(tile).is_dark) {
        count_by_blocks(survey, width, sources.blocking, [](const RowSurvey& row) {
            return row.heavy & ~row.glassy & (~row.liquids | row.fiery);
        });
    }
    Plumes::Picture plumes;
    plumes_.draw(world, tile, plumes);
    const unsigned was_bare = std::exchange(bare, 0);
    if (!look_.found) {
        for (std::size_t line = 0; line < tile_height; ++line) {
            const RowSurvey& found = survey[line];
            const Point first{tile.cells().left,
                              std::min(tile.cells().top + static_cast<int>(line), world.size().height - 1)};
            if ((found.heavy | found.gases | found.charged) == 0 && specks_.in_row(first).empty())
                bare |= static_cast<TileRows>(1U << line);
        }
        bare &= static_cast<TileRows>(~(plumes.fume_rows | plumes.flame_rows));
    }
    const unsigned settled = was_bare & bare;
    for (std::size_t line = 0; line < tile_height; ++line) {
        if ((settled >> line & 1U) != 0) continue;
        for (std::size_t x = 0; x < tile_width; x += line_bytes / sizeof(Unlit))
            __builtin_prefetch(&cells[line][x]);
    }
    TileRows changed = 0;
    alignas(line_bytes) UnlitRow fresh;
    for (std::size_t line = 0; line < tile_height; ++line) {
        Row row(world, tile, line, survey, fresh.data(), sources);
        row.plumes = &plumes;
        if (line % block_side == 0) add_shock(row);
        if ((settled >> line & 1U) != 0) continue;
        shade_row(row);
        if (fresh == cells[line]) continue;
        cells[line] = fresh;
        changed |= static_cast<TileRows>(1U << line);
    }
    return changed;
}

void Shader::shade_row(const Row& row) const {
    if (look_.view == View::Heat || look_.view == View::Speed) {
        shade_quantity(row);
    } else {
        shade_matter(row);
    }
    if (shows_air(look_.view)) shade_air(row);
    if (look_.view == View::Gravity) shade_field(row);
    if (look_.found) pick_out(row);
}

void Shader::shade_matter(const Row& row) const {
    const bool normal = look_.view == View::Normal;
    const Lanes matter = row.cells.heavy | row.cells.gases;
    if (!normal) {
        std::fill_n(row.out, tile_width, lut_[0]);
    } else if (~row.cells.heavy != 0 || row.cells.glassy != 0) {
        // A bright sky must not shine out of a hollow in the ground.
        const Sky sky = row.world.settings().sky;
        const bool is_bright = sky != Sky::Night && sky != Sky::Cave;
        backdrop_->paint({row.left, row.y},
                         is_bright ? unlit::open | unlit::darkening(216) : marks_of(State::Empty), row.out);
    }
    if (row.cells.glassy != 0) add_glass(row);
    if (const Lanes plain = (normal ? row.cells.heavy : matter) & ~row.cells.glassy; plain != 0)
        look_up(row, plain);
    if (row.cells.liquids != 0 && lit_) add_depth(row);
    if (matter != 0 && look_.view != View::State && row.world.grid.uses(ColourPlane)) add_decoration(row);
    if (normal) {
        if (row.cells.sooty != 0) add_soot(row);
        if (row.cells.liquids != 0) add_foam(row);
        add_gases(row);
        if (row.cells.fiery != 0) add_fire(row);
        if (row.cells.charged != 0) add_charge(row);
    }
    add_specks(row);
}

void Shader::add_glass(const Row& row) const {
    UnlitRow behind;
    std::copy_n(row.out, tile_width, behind.begin());
    look_up(row, row.cells.glassy);
    for (Lanes rest = row.cells.glassy; rest != 0; rest &= rest - 1) {
        const auto x = static_cast<std::size_t>(std::countr_zero(rest));
        recolour(row.out[x], blend(behind[x], row.out[x], opacities_[row.plane(MaterialPlane)[x]]));
    }
}

void Shader::add_soot(const Row& row) {
    const std::uint8_t* const shade = row.plane(ShadePlane);
    for (Lanes rest = row.cells.sooty; rest != 0; rest &= rest - 1) {
        const int x = std::countr_zero(rest);
        recolour(row.out[x], sooty(row.out[x], shade[x]));
    }
}

void Shader::add_specks(const Row& row) const {
    const MaterialTable& materials = row.world.materials();
    for (const Specks::Speck& speck : specks_.in_row({row.left, row.y})) {
        const int x = speck.at.x - row.left;
        if ((row.cells.heavy >> x & 1U) != 0) continue;
        const Particle& particle = row.world.particles[speck.particle];
        const MaterialId id = particle.substance.id;
        Colour colour = lut_[lut_index(
            id, materials.liquids().contains(id) && particle.shade % 16 == 0 ? on_top : 0, particle.shade)];
        if (!backdrop_) {
            row.out[x] = colour;
            continue;
        }
        colour = sooty(over(colour, particle.colour), particle.shade);
        const bool is_alight = id < materials.first_heavy() || particle.burn != 0;
        const Glow glow =
            is_alight ? Glow{embers_[170 - 40 * speck.behind], 256}
                      : glow_of_heat(colour, materials.thermals()[particle.substance].warmth(particle.energy),
                                     particle.shade, false);
        row.out[x] =
            marks_of(State::Powder) | (blend(row.out[x], glow.colour, 256 - 56 * speck.behind) & rgb);
        if (glow.strength > 0) shine(row, x, {row.out[x], glow.strength});
    }
}

void Shader::look_up(const Row& row, Lanes cells) const {
    const World& world = row.world;
    const MaterialId* const ids = row.plane(MaterialPlane);
    const MaterialId first_heavy = world.materials().first_heavy();
    const MaterialId first_solid = world.materials().first_solid();
    const MaterialId* const above = world.grid.row(MaterialPlane, std::max(row.y - 1, 0)) + row.left;
    const MaterialId* const below =
        world.grid.row(MaterialPlane, std::min(row.y + 1, world.size().height - 1)) + row.left;
    const std::uint8_t* const shade = row.plane(ShadePlane);
    const std::uint8_t* const across = row.plane(VelocityXPlane);
    const std::uint8_t* const down = row.plane(VelocityYPlane);
    // The loop has no branches, so that it vectorises. In a shower of grains, half would be mispredicted.
    std::array<std::uint16_t, tile_width> indices;
    for (std::size_t x = 0; x < tile_width; ++x) {
        const auto is = [](bool truth) { return static_cast<std::uint8_t>(truth); };
        const auto other = static_cast<std::uint8_t>(
            (is(ids[x] >= first_solid) & is(below[x] < first_heavy)) | is((across[x] | down[x]) != 0));
        const auto facing =
            static_cast<std::uint8_t>(is(above[x] < first_heavy) * on_top + other * other_face);
        indices[x] =
            static_cast<std::uint16_t>((ids[x] * facings + facing) * shades + shade[x] / (256 / shades));
    }
    const Unlit* const lut = lut_.data();
    Unlit* const out = row.out;
    if (~cells == 0) {
        for (std::size_t x = 0; x < tile_width; ++x) out[x] = lut[indices[x]];
        return;
    }
    for (; cells != 0; cells &= cells - 1) {
        const auto x = static_cast<std::size_t>(std::countr_zero(cells));
        out[x] = lut[indices[x]];
    }
}

void Shader::add_decoration(const Row& row) const {
    const Colour* const colours = row.world.grid.colours(row.y) + row.left;
    const std::uint8_t* const shade = row.plane(ShadePlane);
    const Lanes tinted = row.world.settings().flow ? row.cells.liquids : 0;
    for (int x = 0; x < row.width; ++x) {
        if (colours[x] == 0) continue;
        // A little of the grain shows through, so that painted sand still looks like sand.
        Colour paint = look_.view == View::Flat
                           ? colours[x]
                           : blend(colours[x], colours[x] & opaque, (255U - shade[x]) / 10);
        // A little ink goes a long way in a liquid.
        if ((tinted >> x & 1U) != 0)
            paint = (paint & rgb) | static_cast<Colour>(std::sqrt(static_cast<float>(255 * (paint >> 24U))))
                                        << 24U;
        recolour(row.out[x], over(row.out[x], paint));
    }
}

}  // namespace scree
