// Reads a Sandboxels save, which is JSON. Its cells may be packed into a string that holds more JSON.
#include <charconv>
#include <nlohmann/json.hpp>

#include "games.hpp"
#include "json/json_reader.hpp"
#include "names.hpp"
#include "sandboxels_text.hpp"
#include "world_builder.hpp"

namespace scree {
namespace sandboxels {
namespace {

using Json = nlohmann::json;
using Codes = std::map<std::string_view, std::string_view>;

constexpr int newest_version = 7;

// Tests a boolean or a number for truth as JavaScript does. Any other value is false.
bool is_set(const Json& value) {
    return value.is_boolean() ? value.get<bool>() : value.is_number() && value.get<double>() != 0;
}

bool is_set(const std::optional<JsonValue>& value) {
    return value && is_set(value->node());
}

std::string text_or_none(const std::optional<JsonValue>& value) {
    return value && value->node().is_string() ? value->text() : "";
}

int read_version(JsonValue value) {
    const std::string& text = value.text();
    const char* const end = text.data() + text.size();
    int version = 0;
    if (!text.starts_with("sb") || std::from_chars(text.data() + 2, end, version).ptr != end || version < 1)
        value.fail(fmt::format(R"(expected a version such as "sb7", found {})", in_quotes(text)));
    if (version > newest_version) {
        value.fail(fmt::format("the Sandboxels format sb{} is newer than Scree reads, which is up to sb{}",
                               version, newest_version));
    }
    return version;
}

// The edges of a Sandboxels world lie inside its grid.
struct Border {
    int thickness = 1;  // This many rings of cells are out of play.
    bool open_sides = false;
    bool open_floor = false;  // The flag covers the ceiling too.
};

Border read_border(JsonFields& config) {
    Border border{.open_sides = is_set(config.take("voidX")), .open_floor = is_set(config.take("voidY"))};
    if (const auto rings = config.take("border"); rings && rings->node().is_number())
        border.thickness =
            static_cast<int>(std::clamp<double>(rings->node().get<double>(), 0, limits::world_side));
    return border;
}

// Wall takes the place of what is out of play, so cells keep their coordinates and rest on what they did.
void build_border(const Border& border, Size grid, WorldBuilder& builder) {
    const ListedSubstance wall = builder.materials().substance_of("wall");
    const auto is_outer = [&](int place, int length) {
        return std::min(place, length - 1 - place) < border.thickness;
    };
    for (Point at; at.y < grid.height; ++at.y) {
        const bool is_closed_row = !border.open_floor && is_outer(at.y, grid.height);
        for (at.x = 0; at.x < grid.width; ++at.x) {
            if ((is_closed_row || (!border.open_sides && is_outer(at.x, grid.width))) && builder.is_empty(at))
                builder.put(at, wall, {});
        }
    }
}

Settings read_laws(JsonFields& config, const Border& border, std::vector<std::string>& notes) {
    Settings settings;
    // A border of wall closes the edges that are not open. With none, the floor decides for all four: without
    // a floor, everything would pour away.
    const bool is_walled = border.thickness > 0;
    settings.edges = border.open_floor || (is_walled && border.open_sides) ? Edges::Open : Edges::Solid;
    if (!is_walled && border.open_sides != border.open_floor)
        notes.push_back(
            fmt::format("all four edges are now {}, as the floor was", edges_names.of(settings.edges)));
    if (is_set(config.take("loopX")) || is_set(config.take("loopY")))
        notes.emplace_back("the edges no longer wrap around");
    if (const auto more = config.take("settings"); more && more->node().is_object()) {
        if (const auto air = JsonFields(*more).take("airtemp"); air && air->node().is_number()) {
            settings.ambient =
                std::clamp(air->node().get<double>(), limits::temperature.least, limits::temperature.most);
        }
    }
    if (const auto mods = config.take("mods"); mods && mods->node().is_array() && !mods->node().empty()) {
        notes.push_back(fmt::format("the save asks for {}, which Scree never fetches or runs",
                                    counted(std::ssize(mods->node()), "mod")));
    }
    return settings;
}

Codes read_codes(const std::optional<JsonValue>& legend) {
    Codes codes;
    if (!legend) return codes;
    for (const auto& [code, name] : legend->members()) codes.emplace(code, name.text());
    return codes;
}

class CellReader {
public:
    CellReader(Codes codes, Size grid, Translator& translator, WorldBuilder& builder)
        : codes_(std::move(codes)), grid_(grid), translator_(translator), builder_(builder) {}

    void read_columns(JsonValue columns) {
        Point at;
        for (const JsonValue column : columns.items()) {
            at.y = 0;
            for (const JsonValue entry : column.items()) {
                const Json& node = entry.node();
                if (!node.is_null() && !(node.is_number() && !is_set(node))) read_cell(entry, at);
                ++at.y;
            }
            ++at.x;
        }
    }

private:
    [[nodiscard]] std::string_view decoded(std::string_view word) const {
        const auto found = codes_.find(word);
        return found != codes_.end() ? found->second : word;
    }

    Match& element_named(std::string_view name, JsonValue place) {
        if (code_points(name.substr(0, 8 * limits::name_length)) > limits::name_length)
            place.fail(fmt::format("the name {} is longer than {} characters", in_quotes(name),
                                   limits::name_length));
        return *place.blamed([&] { return &translator_.element(name); });
    }

    void read_cell(JsonValue cell, Point at) {
        if (!grid_.contains(at))
            cell.fail(fmt::format("this cell is outside the grid of {}x{}", grid_.width, grid_.height));
        Match* match = nullptr;
        CellDetails details;
        // Mods keep anything in a cell, so a property of the wrong type is passed over as an unknown one is.
        for (const auto& [key, value] : cell.members()) {
            const std::string_view property = decoded(key);
            const Json& node = value.node();
            if (property == "element") {
                match = &element_named(decoded(value.text()), value);
            } else if (property == "temp" && node.is_number()) {
                details.celsius = node.get<double>();
            } else if (property == "color" && node.is_string()) {
                details.decoration = colour_from(value.text()).value_or(0);
            } else if (property == "clone" && node.is_string() && !value.text().empty()) {
                details.target = &element_named(value.text(), value);
            } else if (property == "channel" && node.is_number()) {
                details.setting = node.get<double>();
            } else if (property == "stage" && node.is_number()) {
                // A finished pipe carries from stage 2 to 4, and from there to 3.
                if (const double stage = node.get<double>(); stage >= 2 && stage <= 4)
                    details.band = (5 - static_cast<int>(stage)) % 3;
            } else if (property == "burning") {
                details.burning = is_set(node);
            } else if (property == "charge") {
                details.charged = is_set(node);
            }
        }
        if (match == nullptr) cell.fail("this cell has no element");
        const Behaviour behaviour = builder_.materials()[match->substance.id].behaviour;
        if (behaviour != Behaviour::PortalIn && behaviour != Behaviour::PortalOut) details.setting.reset();
        if (match->listed != nullptr && match->listed->light != 0)
            details.decoration = light_colours[static_cast<std::size_t>(match->listed->light)];
        builder_.put(at, *match, details);
    }

    Codes codes_;
    Size grid_;
    Translator& translator_;
    WorldBuilder& builder_;
};

Imported read(JsonValue root, const LoadOptions& options) {
    JsonFields save(root);
    JsonFields meta(save.need("meta"));
    const int version = read_version(meta.need("saveVersion"));
    JsonFields config(save.need("saveConfig"));
    // The file gives the largest indices, not the size.
    const Size grid{config.need("width").integer(0, limits::world_side - 1) + 1,
                    config.need("height").integer(0, limits::world_side - 1) + 1};
    const Border border = read_border(config);
    std::vector<std::string> notes;
    WorldBuilder builder(grid, read_laws(config, border, notes), options);
    Translator translator(sandboxels_mapping(), builder.materials());
    CellReader reader(read_codes(save.take("codes")), grid, translator, builder);

    const JsonValue cells = save.need("pixelMap");
    if (cells.node().is_string()) {
        cells.blamed([&] {
            Warnings unheard("");
            reader.read_columns(JsonDocument(unpacked(cells.text(), version, grid), unheard).root());
        });
    } else {
        reader.read_columns(cells);
    }
    build_border(border, grid, builder);

    About about;
    about.title = text_or_none(meta.take("name"));
    about.author = text_or_none(meta.take("author"));
    about.description = text_or_none(meta.take("desc"));
    return {builder.finish(about), translator.report(std::move(notes))};
}

}  // namespace
}  // namespace sandboxels

std::optional<Imported> read_sandboxels(std::string_view text, const LoadOptions& options) {
    constexpr std::array telling_keys{"saveConfig", "pixelMap"};
    // A plain search comes first, so that Scree's own scenes are not parsed twice.
    const auto is_mentioned = [&](const char* key) { return text.find(key) != std::string_view::npos; };
    if (std::ranges::none_of(telling_keys, is_mentioned)) return std::nullopt;
    Warnings unheard("");
    const JsonDocument document(text, unheard);
    if (std::ranges::none_of(telling_keys,
                             [&](const char* key) { return document.root().node().contains(key); }))
        return std::nullopt;
    return sandboxels::read(document.root(), options);
}

}  // namespace scree
