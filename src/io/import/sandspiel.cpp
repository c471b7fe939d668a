// Reads Sandspiel's data image. A pixel's red is its cell's species, and a cloner's blue is the species that
// it copies.
#include "games.hpp"
#include "world_builder.hpp"

namespace scree {
namespace {

constexpr Size sandspiel_size{300, 300};
constexpr std::size_t species_count = 20;

std::size_t species_of(Colour pixel) {
    return pixel >> 16U & 255U;
}

std::size_t state_of(Colour pixel) {
    return pixel & 255U;
}

std::size_t shade_of(Colour pixel) {
    return pixel >> 8U & 255U;
}

// Most cells have no state, and an empty one never has. The rest have a species or a short count, beside a
// shade that the game keeps well above black. So a save looks dark green, and never blue or grey.
bool is_usual_cell(Colour pixel) {
    constexpr std::size_t darkest_shade = 40;
    constexpr std::size_t rocket = 17;
    constexpr std::size_t no_payload = 100;
    const std::size_t state = state_of(pixel);
    if (state == 0) return true;
    return species_of(pixel) != 0 && shade_of(pixel) >= darkest_shade &&
           (state < species_count || (species_of(pixel) == rocket && state == no_payload));
}

}  // namespace

bool is_sandspiel_data(const Picture& picture) {
    constexpr std::size_t unassigned = 10;
    if (picture.size != sandspiel_size) return false;
    std::int64_t strays = 0;
    std::int64_t lead_of_usual = 0;
    for (const Colour pixel : picture.pixels) {
        if (pixel >> 24U != 255 || species_of(pixel) >= species_count) return false;
        if (species_of(pixel) == unassigned) ++strays;
        if (species_of(pixel) != 0 || state_of(pixel) != 0) lead_of_usual += is_usual_cell(pixel) ? 1 : -1;
    }
    // The reds of a dark photograph run through the unassigned number as often as through any other.
    return lead_of_usual > 0 && strays * 100 < picture.size.area();
}

Imported read_sandspiel(const Picture& data, const LoadOptions& options) {
    WorldBuilder builder(data.size, {}, options);
    Translator translator(sandspiel_mapping(), builder.materials());
    std::vector<Match*> species;
    for (const std::string_view name : sandspiel_mapping().numbered(256))
        species.push_back(name.empty() ? nullptr : &translator.element(name));

    auto pixel = data.pixels.begin();
    for (Point at; at.y < data.size.height; ++at.y) {
        for (at.x = 0; at.x < data.size.width; ++at.x, ++pixel) {
            Match* const match = species[species_of(*pixel)];
            if (match == nullptr) continue;
            builder.put(at, *match,
                        {.target = match->listed->targeted ? species[state_of(*pixel)] : nullptr});
        }
    }
    return {builder.finish(), translator.report({})};
}

}  // namespace scree
