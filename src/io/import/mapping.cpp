#include "mapping.hpp"

#include "assets.hpp"
#include "toml/toml_keys.hpp"

namespace scree {
namespace {

using toml_keys::key;
using toml_keys::Number;
using toml_keys::Text;
using toml_keys::Truth;

constexpr Names<ElementKind, 8> kind_names{
    {"solid", "packed", "powder", "liquid", "gas", "energy", "special", "walls"}};

struct Whole {
    static int read(const toml::node& node, Mentions& /*unused*/) {
        if (!node.is_integer()) throw Error("expected a whole number");
        return node.value_or(0);
    }
    static int write(int value) { return value; }
};

constexpr std::array element_keys{
    key<&Element::number, Whole>("number"),
    key<&Element::name, Text>("name"),
    key<&Element::is, Text>("is"),
    key<&Element::like, Text>("like"),
    key<&Element::actor, Text>("actor"),
    key<&Element::temperature, Number<limits::temperature>>("temperature"),
    key<&Element::dial, Number<limits::chance>>("dial"),
    key<&Element::light, Whole>("light"),
    key<&Element::wired, Truth>("wired"),
    key<&Element::differs, Text>("differs"),
    key<&Element::latched, Truth>("latched"),
    key<&Element::gravitates, Truth>("gravitates"),
    key<&Element::idle, Text>("idle"),
    key<&Element::targeted, Truth>("targeted"),
};
using ElementTable = toml_keys::Table<element_keys>;

toml::table embedded_table(std::string_view name) {
    return toml::parse(std::ranges::find(assets::mappings(), name, &assets::File::name)->bytes, name);
}

void add_element(Mapping& mapping, std::string_view identifier, Element element) {
    if (!mapping.elements.emplace(identifier, std::move(element)).second)
        throw Error(in_quotes(identifier) + " is listed twice");
}

// Adds the elements, listed by kind, that become the material of the same name.
void add_same(Mapping& mapping, const toml::table& lists) {
    Mentions unused;
    for (const auto& [kind, list] : lists) {
        for (const std::string& name : toml_keys::List<Text, 1, limits::materials>::read(list, unused))
            add_element(mapping, name, {.kind = kind_names.parse(kind.str()), .is = name});
    }
}

Mapping read_mapping(std::string_view file) {
    return naming(file, [&] {
        Mapping mapping;
        Mentions unused;
        for (const auto& [name, node] : embedded_table(file)) {
            if (name == "game") {
                mapping.game = Text::read(node, unused);
            } else if (name == "unknown") {
                mapping.unknown = Text::read(node, unused);
            } else if (name == "namesakes") {
                mapping.namesakes = Truth::read(node, unused);
            } else if (name == "patterns") {
                mapping.patterns = toml_keys::List<ElementTable, 1, 100>::read(node, unused);
            } else if (name == "same") {
                add_same(mapping, node.ref<toml::table>());
            } else {
                const ElementKind kind = kind_names.parse(name.str());
                for (const auto& [identifier, entry] : node.ref<toml::table>()) {
                    Element element = ElementTable::read(entry, unused);
                    element.kind = kind;
                    add_element(mapping, identifier.str(), std::move(element));
                }
            }
        }
        return mapping;
    });
}

}  // namespace

std::vector<std::string_view> Mapping::numbered(std::size_t count, bool walls) const {
    std::vector<std::string_view> identifiers(count);
    for (const auto& [identifier, element] : elements) {
        const auto number = static_cast<std::size_t>(element.number);
        if (number < count && (element.kind == ElementKind::Wall) == walls) identifiers[number] = identifier;
    }
    return identifiers;
}

const Mapping& powder_toy_mapping() {
    static const Mapping mapping = read_mapping("powder-toy.toml");
    return mapping;
}

const Mapping& sandboxels_mapping() {
    static const Mapping mapping = read_mapping("sandboxels.toml");
    return mapping;
}

const Mapping& sandspiel_mapping() {
    static const Mapping mapping = read_mapping("sandspiel.toml");
    return mapping;
}

const std::vector<std::string>& picture_materials() {
    static const std::vector<std::string> names = [] {
        Mentions unused;
        return toml_keys::List<Text, 1, limits::materials>::read(
            embedded_table("pictures.toml").at("materials"), unused);
    }();
    return names;
}

}  // namespace scree
