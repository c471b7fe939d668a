#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The tables of assets/import say what another game's elements become.
namespace scree {

// A kind says how an element acts in the other game. A packed one falls straight down, and does not slump.
enum class ElementKind : std::uint8_t { Solid, Packed, Powder, Liquid, Gas, Radiation, Special, Wall };

struct Element {
    ElementKind kind = ElementKind::Special;
    int number = -1;      // The game's files store this number.
    std::string name{};   // A plain name is given where the identifier is a code.
    std::string is{};     // This material is the same thing as the element.
    std::string like{};   // Failing that, this material stands in for it.
    std::string actor{};  // Or else each cell of the element becomes an actor of this kind.
    // Cells get this many degrees Celsius where a file gives no temperature.
    std::optional<double> temperature{};
    // If set, the element's temperature is really a setting. Each degree is this much on the material's dial;
    // 0 leaves the dial alone.
    std::optional<double> dial{};
    std::string differs{};  // The report says this of how the element acts differently here.
    int light = 0;          // A lamp shines in this colour, by its index in `colour_words`.
    bool wired = false;
    bool latched = false;     // The file says whether the element is switched on.
    bool gravitates = false;  // The element works only with gravity between masses.
    std::string idle{};       // This material stands in while the element does not work.
    bool targeted = false;    // The file names a second element, which this one makes or eats.

    [[nodiscard]] const std::string& material() const { return is.empty() ? like : is; }
};

struct Mapping {
    // Lists the identifiers of elements or of walls by number. An unused number gets an empty identifier.
    [[nodiscard]] std::vector<std::string_view> numbered(std::size_t count, bool walls = false) const;

    std::string game;
    std::string unknown;  // An element of which nothing is known becomes this material.
    bool namesakes = false;
    std::vector<Element> patterns;  // Each pattern's name has a * at one end.
    std::map<std::string, Element, std::less<>> elements;
};

const Mapping& powder_toy_mapping();
const Mapping& sandboxels_mapping();
const Mapping& sandspiel_mapping();
// Lists the materials that a picture's colours are matched against.
const std::vector<std::string>& picture_materials();

}  // namespace scree
