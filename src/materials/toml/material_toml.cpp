#include "material_toml.hpp"

#include <utf8.h>

#include <bit>
#include <charconv>
#include <map>
#include <set>
#include <sstream>

#include "behaviour_table.hpp"
#include "material_index.hpp"
#include "messages.hpp"
#include "names.hpp"
#include "rule_book.hpp"
#include "rule_toml.hpp"
#include "species.hpp"
#include "toml_keys.hpp"
#include "typing_slips.hpp"
#include "unreadable.hpp"

namespace scree {
namespace {

constexpr std::size_t most_colours = 32;
constexpr std::size_t most_text_bytes = std::size_t{1} << 20;
// The parser recurses once for each dot of a dotted key, and sets no limit of its own.
constexpr std::ptrdiff_t most_dots_in_a_line = 256;

using namespace toml_keys;

std::string checked_name(std::string_view written) {
    std::string name = folded(written);
    if (name.empty() || code_points(name) > limits::name_length || printable(name) != name ||
        folded(name) != name) {
        throw Error(fmt::format("a name is 1 to {} printable characters", limits::name_length));
    }
    return name;
}

struct Tag : Text {
    static std::string read(const toml::node& node, Mentions& mentions) {
        return checked_name(Text::read(node, mentions));
    }
};

template <bool MayBeTag>
struct Name : Text {
    static std::string read(const toml::node& node, Mentions& mentions) {
        std::string name = Tag::read(node, mentions);
        mentions.push_back({name, MayBeTag, fmt::format("line {}", node.source().begin.line)});
        return name;
    }
};

struct Hue {
    static Colour read(const toml::node& node, Mentions& mentions) {
        return parse_colour(Text::read(node, mentions));
    }
    static std::string write(Colour colour) { return colour_text(colour); }
};

struct MatterState : Choice<state_names> {
    static State read(const toml::node& node, Mentions& mentions) {
        const State state = Choice::read(node, mentions);
        if (state == State::Empty) throw Error("expected gas, liquid, powder or solid");
        return state;
    }
};

struct SpeciesName : Text {
    static std::string read(const toml::node& node, Mentions& mentions) {
        return all_species()[species_id_of(Text::read(node, mentions))].name;
    }
};

using Product = Name<false>;
using Celsius = Number<limits::temperature>;
using Chance = Number<limits::chance>;

constexpr std::array phase_keys{
    key<&PhaseChange::at, Celsius>("at", true),
    key<&PhaseChange::into, Product>("into", true),
    key<&PhaseChange::latent, Number<limits::latent>>("latent"),
};

constexpr std::array reaction_keys{
    key<&Reaction::with, Name<true>>("with"),
    key<&Reaction::of, Product>("of"),
    key<&Reaction::side, Choice<side_names>>("side"),
    key<&Reaction::above, Celsius>("above"),
    key<&Reaction::below, Celsius>("below"),
    key<&Reaction::chance, Chance>("chance"),
    key<&Reaction::becomes, Product>("becomes"),
    key<&Reaction::makes, Product>("makes"),
    key<&Reaction::heat, Number<limits::warming>>("heat"),
    key<&Reaction::pressure_above, Number<limits::pressure>>("pressure above"),
    key<&Reaction::pressure_below, Number<limits::pressure>>("pressure below"),
    key<&Reaction::charged, Truth>("charged"),
    key<&Reaction::blast, Number<limits::blast>>("blast"),
    key<&Reaction::swells, Number<limits::swelling>>("swells"),
    key<&Reaction::throws, Number<limits::jolt>>("throws"),
    key<&Reaction::spawns, SpeciesName>("spawns"),
};

struct ReactionTable : Table<reaction_keys> {
    static Reaction read(const toml::node& node, Mentions& mentions) {
        Reaction reaction = Table::read(node, mentions);
        const auto refuse = [&](std::string_view cause) {
            throw PlacedError(fmt::format("line {}: {}", node.source().begin.line, cause));
        };
        if (reaction.above > reaction.below)
            refuse(R"("above" is greater than "below", so this can never happen)");
        if (reaction.pressure_above > reaction.pressure_below)
            refuse(R"("pressure above" is greater than "pressure below", so this can never happen)");
        if (reaction.with.empty() && !reaction.makes.empty())
            refuse(R"("makes" needs "with": the neighbour that changes)");
        if (reaction.swells != 0 && reaction.becomes.empty() && reaction.makes.empty())
            refuse(R"("swells" needs "becomes" or "makes": what there is more of)");
        return reaction;
    }
};

constexpr std::array burning_keys{
    key<&Burning::at, Celsius>("at"),
    key<&Burning::spread, Chance>("spread"),
    key<&Burning::ticks, Number<limits::ticks>>("ticks"),
    key<&Burning::temperature, Celsius>("temperature"),
    key<&Burning::flame, Product>("flame"),
    key<&Burning::flames, Chance>("flames"),
    key<&Burning::leaves, Product>("leaves"),
    key<&Burning::residue, Chance>("residue"),
    key<&Burning::sealed, Truth>("sealed"),
    key<&Burning::burst, Number<limits::spread_radius>>("burst"),
    key<&Burning::blast, Number<limits::blast>>("blast"),
    key<&Burning::shock, Number<limits::blast>>("shock"),
    key<&Burning::jolt, Number<limits::jolt>>("jolt"),
    key<&Burning::scatters, Number<limits::scatter>>("scatters"),
};

constexpr std::array growth_keys{
    key<&Growth::tip, Product>("tip"),
    key<&Growth::stem, Product>("stem", true),
    key<&Growth::height, Number<limits::growth_height>>("height"),
    key<&Growth::branching, Chance>("branching"),
    key<&Growth::crown, Product>("crown"),
    key<&Growth::crown_radius, Number<limits::spread_radius>>("crown radius"),
    key<&Growth::crown_shape, Choice<crown_shape_names>>("crown shape"),
};

constexpr std::array material_keys{
    key<&Material::category, Text>("category", false),
    key<&Material::description, Text>("description"),
    key<&Material::state, MatterState>("state", true),
    key<&Material::density, Number<limits::density>>("density", true),
    key<&Material::colours, List<Hue, 1, most_colours>>("colours", true),
    key<&Material::grain, Choice<grain_names>>("grain"),
    key<&Material::repose, Number<limits::repose>>("repose"),
    key<&Material::viscosity, Number<limits::viscosity>>("viscosity"),
    key<&Material::flutters, Truth>("flutters"),
    key<&Material::tags, List<Tag, 0, limits::tags>>("tags"),
    key<&Material::temperature, Celsius>("temperature"),
    key<&Material::conductivity, Number<limits::conductivity>>("conductivity"),
    key<&Material::heat_capacity, Number<limits::heat_capacity>>("heat capacity"),
    key<&Material::steady, Truth>("steady"),
    key<&Material::heated, Table<phase_keys>>("heated"),
    key<&Material::cooled, Table<phase_keys>>("cooled"),
    key<&Material::remembers, Truth>("remembers"),
    key<&Material::lifetime, Number<limits::ticks>>("lifetime"),
    key<&Material::leaves, Product>("leaves"),
    key<&Material::residue, Chance>("residue"),
    key<&Material::burns, Table<burning_keys>>("burns"),
    key<&Material::crushed, Product>("crushed"),
    key<&Material::reactions, List<ReactionTable, 0, limits::reactions>>("reactions"),
    key<&Material::behaviour, Choice<behaviour_names>>("behaviour"),
    key<&Material::of, Product>("of"),
    key<&Material::pace, Chance>("pace"),
    key<&Material::grows, Table<growth_keys>>("grows"),
    key<&Material::strength, Number<limits::strength>>("strength"),
    key<&Material::rules, List<RuleTable, 0, limits::rules>>("rules"),
    key<&Material::bounce, Number<limits::bounce>>("bounce"),
    key<&Material::aliases, List<Tag, 0, limits::tags>>("aliases"),
};

Material read_material(const toml::key& name, const toml::node& node, Mentions& mentions) {
    try {
        Material blank{.name = checked_name(name.str()), .category = "other"};
        if (blank.name == "empty" || blank.name == open_cells ||
            std::ranges::count(rule_words::all, blank.name) > 0)
            throw Error("this name is reserved");
        if (!node.is_table()) throw Error("expected a material, under a heading such as [sand]");
        Material material = read_table<Material>(node, material_keys, mentions, std::move(blank));
        if (material.heated && material.cooled && material.heated->at <= material.cooled->at) {
            throw Error(R"("heated" must be at a higher temperature than "cooled")");
        }
        if (material.behaviour == Behaviour::Seed && !material.grows) throw Error(R"(a seed needs "grows")");
        return material;
    } catch (const PlacedError&) {
        throw;
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", place_of(name), error.what()));
    }
}

std::vector<std::string> checked_lines(std::string_view text) {
    refuse_unreadable_format(text);
    if (text.size() > most_text_bytes) throw Error("too large: the limit for a material file is 1 MiB");
    if (text.find('\0') != std::string_view::npos) throw Error(not_text);
    std::vector<std::string> lines = lines_of(text);
    for (std::size_t number = 0; const std::string& line : lines) {
        ++number;
        // The parser decodes ahead, and would blame an earlier line.
        if (!utf8::is_valid(line))
            throw Error(fmt::format("line {}: the file is in another encoding: save it as UTF-8", number));
        if (std::ranges::count(line, '.') > most_dots_in_a_line)
            throw Error(fmt::format("line {}: more than {} dots", number, most_dots_in_a_line));
    }
    return lines;
}

// The parser counts lines and code points from 1.
std::optional<std::string> typing_slip_in(std::span<const std::string> lines, toml::source_position place) {
    if (place.line < 1 || place.line > lines.size()) return std::nullopt;
    const std::string& line = lines[place.line - 1];
    auto next = line.begin();
    for (std::size_t column = 1; column < place.column && next != line.end(); ++column)
        utf8::unchecked::next(next);
    return typing_slip_at(line, static_cast<std::size_t>(next - line.begin()));
}

toml::table parse(std::string_view file) {
    const std::string text = with_line_feeds(file);
    const std::vector<std::string> lines = checked_lines(text);
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        const toml::source_position place = error.source().begin;
        if (const auto slip = typing_slip_in(lines, place))
            throw Error(fmt::format("line {}: not valid TOML: {}", place.line, *slip));
        const std::string_view cause = error.description();
        const bool unquoted = cause.ends_with("value type") || cause.ends_with("end-of-file");
        throw Error(fmt::format("line {}: not valid TOML: {}{}", place.line, shortened(cause, 160),
                                unquoted ? "; words and colours go in quotes" : ""));
    }
}

}  // namespace

Catalogue read_materials(std::string_view text, Mentions* mentions) {
    Mentions unwanted;
    const toml::table file = parse(text);
    if (file.size() > limits::catalogue)
        throw Error(fmt::format("more than {} materials", limits::catalogue));
    std::map<toml::source_position, Material> by_place;
    std::set<std::string> names;
    for (const auto& entry : file) {
        Material material =
            read_material(entry.first, entry.second, mentions != nullptr ? *mentions : unwanted);
        if (!names.insert(material.name).second)
            throw Error(place_of(entry.first) + ": there is already a material of this name");
        by_place.emplace(entry.first.source().begin, std::move(material));
    }
    Catalogue materials;
    for (auto& entry : by_place) materials.push_back(std::move(entry.second));
    return materials;
}

void check_mentions(const Mentions& mentions, const Catalogue& materials) {
    std::set<std::string, std::less<>> products{"empty"};
    std::set<std::string, std::less<>> partners(implied_tags.begin(), implied_tags.end());
    for (const Material& material : materials) {
        products.insert(material.name);
        partners.insert(material.tags.begin(), material.tags.end());
        if (!material.heated) continue;
        const auto melt = std::ranges::find(materials, material.heated->into, &Material::name);
        if (melt != materials.end() && melt->remembers)
            products.insert(fmt::format("molten {}", material.name));
    }
    partners.insert(products.begin(), products.end());
    for (const Mention& mention : mentions) {
        const auto& allowed = mention.may_be_tag ? partners : products;
        if (allowed.contains(mention.name)) continue;
        const std::vector<std::string_view> known(allowed.begin(), allowed.end());
        throw Error(fmt::format("{}: unknown {} {}; did you mean {}?", mention.place,
                                mention.may_be_tag ? "material or tag" : "material", in_quotes(mention.name),
                                in_quotes(nearest(mention.name, known))));
    }
}

std::string write_materials(const Catalogue& materials) {
    std::ostringstream text;
    for (const Material& material : materials) {
        toml::table fields = write_table<Material>(material, material_keys);
        fields.insert("category", material.category);
        text << toml::table{{material.name, std::move(fields)}} << "\n\n";
    }
    return text.str();
}

Catalogue read_definitions(std::string_view text, const Catalogue& materials) {
    Mentions mentions;
    Catalogue own = read_materials(text, &mentions);
    const Catalogue all = with_definitions(materials, own);
    check_own_material_count(all);
    check_mentions(mentions, all);
    return own;
}

Colour parse_colour(const std::string& written) {
    const std::string text = written.size() == 7 ? written + "ff" : written;
    const char* const end = text.data() + text.size();
    std::uint32_t rgba = 0;
    if (text.size() != 9 || text[0] != '#' || std::from_chars(text.data() + 1, end, rgba, 16).ptr != end) {
        throw Error(fmt::format(R"({} is not a colour such as "#e8c27a")", in_quotes(written)));
    }
    return std::rotr(rgba, 8);
}

std::string colour_text(Colour colour) {
    const std::string text = fmt::format("#{:08x}", std::rotl(colour, 8));
    return text.ends_with("ff") ? text.substr(0, 7) : text;
}

}  // namespace scree
