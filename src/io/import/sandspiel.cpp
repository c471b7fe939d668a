// Sandspiel's data image: a pixel's red is its cell's species, and a cloner's blue the species that it
// copies.
#include "import/games.hpp"
#include "import/world_builder.hpp"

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

}  // namespace

bool is_sandspiel_data(const Picture& picture) {
    const auto is_cell = [](Colour pixel) {
        return pixel >> 24U == 255 && species_of(pixel) < species_count;
    };
    if (picture.size != sandspiel_size || !std::ranges::all_of(picture.pixels, is_cell)) return false;
    // A drawing in pure blues would otherwise open as an empty world.
    return std::ranges::any_of(picture.pixels, species_of) || std::ranges::none_of(picture.pixels, state_of);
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
            const Match* const copied = species[state_of(*pixel)];
            if (match != nullptr)
                builder.put(at, *match, {.pours = copied != nullptr ? copied->substance.id : empty_id});
        }
    }
    ImportReport report{sandspiel_mapping().game, {}, translator.stand_ins()};
    return {builder.finish(), std::move(report)};
}

}  // namespace scree
