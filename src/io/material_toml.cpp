#include "material_toml.hpp"

#include <toml++/toml.h>

#include <bit>
#include <charconv>
#include <map>
#include <sstream>

#include "assets.hpp"
#include "material_table.hpp"
#include "messages.hpp"
#include "names.hpp"
#include "scree/files.hpp"

namespace scree {
namespace {

constexpr std::size_t most_colours = 32;
constexpr std::size_t most_text_bytes = std::size_t{1} << 20;
// The parser recurses once for each dot of a dotted key, and sets no limit of its own.
constexpr std::ptrdiff_t most_dots_in_a_line = 256;

std::string text_of(const toml::node& node) {
    if (!node.is_string()) throw Error("expected text in quotes");
    return node.as_string()->get();
}

double number_of(const toml::node& node, limits::Range range) {
    const double value = node.value_or(std::nan(""));
    if (!range.holds(value))
        throw Error(fmt::format("expected a number from {} to {}", range.least, range.most));
    return value;
}

Colour colour_of(const toml::node& node) {
    const std::string written = text_of(node);
    const std::string text = written.size() == 7 ? written + "ff" : written;
    const char* const end = text.data() + text.size();
    std::uint32_t rgba = 0;
    if (text.size() != 9 || text[0] != '#' || std::from_chars(text.data() + 1, end, rgba, 16).ptr != end) {
        throw Error(fmt::format(R"({} is not a colour such as "#e8c27a")", in_quotes(written)));
    }
    return std::rotr(rgba, 8);
}

std::vector<Colour> colours_of(const toml::node& node) {
    const toml::array* list = node.as_array();
    if (list == nullptr || list->empty() || list->size() > most_colours) {
        throw Error(fmt::format("expected a list of 1 to {} colours", most_colours));
    }
    std::vector<Colour> colours;
    for (const toml::node& item : *list) colours.push_back(colour_of(item));
    return colours;
}

struct Key {
    std::string_view name;
    bool required;
    void (*read)(const toml::node&, Material&);
    void (*write)(const Material&, toml::table&, std::string_view key);
};

template <std::string Material::*Member>
constexpr Key text_key(std::string_view name) {
    return {name, false, [](const toml::node& node, Material& m) { m.*Member = text_of(node); },
            [](const Material& m, toml::table& out, std::string_view key) { out.insert(key, m.*Member); }};
}

template <auto Member, const auto& Spellings>
constexpr Key choice_key(std::string_view name, bool required) {
    return {name, required,
            [](const toml::node& node, Material& m) { m.*Member = Spellings.parse(text_of(node)); },
            [](const Material& m, toml::table& out, std::string_view key) {
                out.insert(key, Spellings.of(m.*Member));
            }};
}

template <double Material::*Member, const limits::Range& Range>
constexpr Key number_key(std::string_view name, bool required) {
    return {name, required, [](const toml::node& node, Material& m) { m.*Member = number_of(node, Range); },
            [](const Material& m, toml::table& out, std::string_view key) { out.insert(key, m.*Member); }};
}

constexpr std::array keys{
    text_key<&Material::category>("category"),
    text_key<&Material::description>("description"),
    choice_key<&Material::state, state_names>("state", true),
    number_key<&Material::density, limits::density>("density", true),
    number_key<&Material::repose, limits::repose>("repose", false),
    number_key<&Material::viscosity, limits::viscosity>("viscosity", false),
    choice_key<&Material::grain, grain_names>("grain", false),
    Key{"colours", true, [](const toml::node& node, Material& m) { m.colours = colours_of(node); },
        [](const Material& m, toml::table& out, std::string_view key) {
            toml::array list;
            for (const Colour colour : m.colours) list.push_back(colour_text(colour));
            out.insert(key, std::move(list));
        }},
};

std::string place_of(const toml::key& key) {
    return fmt::format("line {}: {}", key.source().begin.line, in_quotes(key.str()));
}

std::string checked_name(std::string_view written) {
    std::string name = folded(written);
    if (name.empty() || code_points(name) > limits::name_length || printable(name) != name ||
        folded(name) != name) {
        throw Error(fmt::format("a name is 1 to {} printable characters", limits::name_length));
    }
    if (name == "empty" || name == open_cells) throw Error("this name is reserved");
    return name;
}

const Key& key_called(std::string_view name) {
    const auto* const found = std::ranges::find(keys, folded(name), &Key::name);
    if (found != keys.end()) return *found;
    std::array<std::string_view, keys.size()> known;
    std::ranges::transform(keys, known.begin(), &Key::name);
    throw Error(fmt::format("unknown key; did you mean {}?", in_quotes(nearest(name, known))));
}

Material read_material(const toml::key& name, const toml::node& node) {
    Material material;
    material.category = "other";
    naming(place_of(name), [&] {
        material.name = checked_name(name.str());
        if (!node.is_table()) throw Error("expected a material, under a heading such as [sand]");
    });
    std::vector<const Key*> seen;
    for (const auto& entry : *node.as_table()) {
        naming(place_of(entry.first), [&] {
            const Key& key = key_called(entry.first.str());
            if (std::ranges::count(seen, &key) > 0) throw Error("this key is repeated");
            seen.push_back(&key);
            key.read(entry.second, material);
            if (material.state == State::Empty) throw Error("expected gas, liquid, powder or solid");
        });
    }
    for (const Key& key : keys) {
        if (key.required && std::ranges::count(seen, &key) == 0) {
            throw Error(fmt::format("{}: the key {} is missing", place_of(name), in_quotes(key.name)));
        }
    }
    return material;
}

toml::table parse(std::string_view text) {
    if (text.size() > most_text_bytes) throw Error("too large: the limit for a material file is 1 MiB");
    std::istringstream lines{std::string(text)};
    int number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
        if (std::ranges::count(line, '.') > most_dots_in_a_line) {
            throw Error(fmt::format("line {}: more than {} dots", number, most_dots_in_a_line));
        }
    }
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        throw Error(fmt::format("line {}: not valid TOML: {}", error.source().begin.line,
                                shortened(error.description(), 160)));
    }
}

}  // namespace

Catalogue read_materials(std::string_view text) {
    const toml::table file = parse(text);
    if (file.size() > limits::materials)
        throw Error(fmt::format("more than {} materials", limits::materials));
    std::map<toml::source_position, Material> by_place;
    for (const auto& entry : file) {
        Material material = read_material(entry.first, entry.second);
        if (std::ranges::any_of(by_place,
                                [&](const auto& other) { return other.second.name == material.name; })) {
            throw Error(place_of(entry.first) + ": there is already a material of this name");
        }
        by_place.emplace(entry.first.source().begin, std::move(material));
    }
    Catalogue materials;
    for (auto& entry : by_place) materials.push_back(std::move(entry.second));
    return materials;
}

std::string write_materials(const Catalogue& materials) {
    std::ostringstream text;
    for (const Material& material : materials) {
        toml::table fields;
        for (const Key& key : keys) key.write(material, fields, key.name);
        text << toml::table{{material.name, std::move(fields)}} << "\n\n";
    }
    return text.str();
}

Catalogue builtin_materials() {
    static const Catalogue parsed = [] {
        Catalogue all;
        for (const assets::File& file : assets::materials()) {
            const Catalogue family = naming(file.name, [&] { return read_materials(file.bytes); });
            all.insert(all.end(), family.begin(), family.end());
        }
        return all;
    }();
    return parsed;
}

Catalogue own_materials(const Catalogue& materials) {
    const Catalogue builtin = builtin_materials();
    Catalogue own = materials;
    std::erase_if(own, [&](const Material& material) { return std::ranges::count(builtin, material) > 0; });
    return own;
}

void check_own_material_count(const Catalogue& materials) {
    if (own_materials(materials).size() > limits::own_materials) {
        throw Error(fmt::format("too many materials: the limit is {} besides the built-in ones",
                                limits::own_materials));
    }
}

std::string colour_text(Colour colour) {
    const std::string text = fmt::format("#{:08x}", std::rotl(colour, 8));
    return text.ends_with("ff") ? text.substr(0, 7) : text;
}

}  // namespace scree
