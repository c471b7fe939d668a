#include "species.hpp"

#include <map>
#include <sstream>

#include "assets.hpp"
#include "toml/toml_keys.hpp"

namespace scree {
namespace {

constexpr Names<Gait, 7> gait_names{{"walk", "hop", "fly", "swim", "drift", "roll", "steered"}};
constexpr limits::Range species_count{0, 200};

// A sprite is one text, with its frames side by side and a space between them, and a colour or several for
// each of its letters.
struct SpriteTable {
    static Sprite read(const toml::node& node, Mentions& mentions) {
        Sprite sprite;
        for (const auto& [letter, value] : node.ref<toml::table>()) {
            std::istringstream words(toml_keys::Text::read(value, mentions));
            if (letter != "frames") {
                std::vector<Colour>& colours = sprite.inks.emplace_back(letter.str().front(), 0).second;
                for (std::string word; words >> word;) colours.push_back(parse_colour(word));
                continue;
            }
            for (std::string line; std::getline(words, line); ++sprite.size.height) {
                std::istringstream rows(line);
                std::size_t frame = 0;
                for (std::string row; rows >> row; ++frame) {
                    sprite.frames.resize(std::max(sprite.frames.size(), frame + 1));
                    sprite.frames[frame] += row;
                    sprite.size.width = static_cast<int>(row.size());
                }
            }
        }
        const auto is_whole = [&](const std::string& frame) {
            return std::ssize(frame) == sprite.size.area();
        };
        if (sprite.frames.size() < 2 || !std::ranges::all_of(sprite.frames, is_whole))
            throw Error("a sprite has two frames or more, all of one size");
        return sprite;
    }
};

template <auto Member, class Codec>
constexpr toml_keys::Key<Species> trait(std::string_view name, bool required = false) {
    return {name, required,
            [](const toml::node& node, Species& into, Mentions& mentions) {
                into.*Member = Codec::read(node, mentions);
            },
            nullptr};
}

Species read_species(const toml::node& node) {
    using namespace toml_keys;
    using Words = List<Text, 0, limits::tags>;
    static constexpr std::array keys{
        trait<&Species::description, Text>("description", true),
        trait<&Species::aliases, Words>("aliases"),
        trait<&Species::sprite, SpriteTable>("sprite", true),
        trait<&Species::gait, Choice<gait_names>>("gait"),
        trait<&Species::speed, Number<limits::chance>>("speed"),
        trait<&Species::sight, Number<species_count>>("sight"),
        trait<&Species::climbs, Truth>("climbs"),
        trait<&Species::floats, Truth>("floats"),
        trait<&Species::amphibious, Truth>("amphibious"),
        trait<&Species::shelters, Truth>("shelters"),
        trait<&Species::glows, Truth>("glows"),
        trait<&Species::fragile, Truth>("fragile"),
        trait<&Species::infects, Truth>("infects"),
        trait<&Species::eats, Words>("eats"),
        trait<&Species::hunts, Words>("hunts"),
        trait<&Species::stamina, Number<limits::ticks>>("stamina"),
        trait<&Species::meal, Number<limits::chance>>("meal"),
        trait<&Species::breeds, Number<limits::ticks>>("breeds"),
        trait<&Species::litter, Number<species_count>>("litter"),
        trait<&Species::crowd, Number<species_count>>("crowd"),
        trait<&Species::lifespan, Number<limits::ticks>>("lifespan"),
        trait<&Species::leaves, Words>("leaves"),
        trait<&Species::lays, Text>("lays"),
        trait<&Species::fuse, Number<limits::ticks>>("fuse"),
        trait<&Species::bite, Number<limits::chance>>("bite"),
    };
    Mentions unused;
    return read_table<Species>(node, keys, unused);
}

SpeciesId id_among(std::span<const Species> all, std::string_view name) {
    const auto found = std::ranges::find(all, folded(name), &Species::name);
    if (found != all.end()) return static_cast<SpeciesId>(found - all.begin());
    std::vector<std::string_view> known;
    for (const Species& species : all) known.emplace_back(species.name);
    throw Error(fmt::format("unknown kind of actor {}; did you mean {}?", in_quotes(name),
                            in_quotes(nearest(name, known))));
}

std::vector<Species> read_all_species() {
    std::vector<Species> all;
    for (const assets::File& file : assets::species()) {
        std::map<toml::source_position, Species> by_place;
        for (const auto& entry : toml::parse(file.bytes, file.name)) {
            Species& species = by_place[entry.first.source().begin];
            species = naming(file.name, [&] { return read_species(entry.second); });
            species.name = folded(entry.first.str());
        }
        for (auto& entry : by_place) all.push_back(std::move(entry.second));
    }
    for (std::size_t hunter = 0; hunter < all.size(); ++hunter) {
        for (const std::string& name : all[hunter].hunts) {
            const SpeciesId prey = id_among(all, name);
            all[hunter].prey |= std::uint64_t{1} << prey;
            all[prey].predators |= std::uint64_t{1} << hunter;
        }
    }
    return all;
}

}  // namespace

Colour Sprite::colour(std::size_t frame, Point cell, unsigned variety) const {
    const int index = cell.y * size.width + cell.x;
    const char letter = frames[frame][static_cast<std::size_t>(index)];
    for (const auto& [ink, colours] : inks) {
        if (ink == letter) return colours[variety % colours.size()];
        variety /= static_cast<unsigned>(colours.size());
    }
    return 0;
}

std::span<const Species> all_species() {
    static const std::vector<Species> all = read_all_species();
    return all;
}

SpeciesId species_id_of(std::string_view name) {
    return id_among(all_species(), name);
}

}  // namespace scree
