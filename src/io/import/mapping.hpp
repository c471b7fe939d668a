#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The tables of assets/import, which say what another game's elements become.
namespace scree {

// As the other game has it. What is packed falls straight down, and does not slump.
enum class ElementKind : std::uint8_t { Solid, Packed, Powder, Liquid, Gas, Radiation, Special, Wall };

struct Element {
    ElementKind kind = ElementKind::Special;
    int number = -1;                      // in files
    std::string name{};                   // in plain words, where its identifier is a code
    std::string is{};                     // the material that is the same thing,
    std::string like{};                   // or else the one that stands in for it
    std::optional<double> temperature{};  // degrees Celsius, where a file gives none
    // Its temperature is really a setting. Each degree is this much on the material's dial; 0 leaves that be.
    std::optional<double> dial{};
    std::string differs{};  // how it acts otherwise here, for the report
    bool wired = false;
    bool latched = false;     // the file says whether it is switched on
    bool gravitates = false;  // it works only with gravity between masses
    std::string idle{};       // the material that stands in for it while it does not work
    bool targeted = false;    // the file names a second element, which it makes or eats

    [[nodiscard]] const std::string& material() const { return is.empty() ? like : is; }
};

struct Mapping {
    // The identifiers of elements or of walls, by number. A number that has none gives an empty one.
    [[nodiscard]] std::vector<std::string_view> numbered(std::size_t count, bool walls = false) const;

    std::string game;
    std::string unknown;  // the material for an element of which nothing is known
    bool namesakes = false;
    std::vector<Element> patterns;  // each name has a * at one end
    std::map<std::string, Element, std::less<>> elements;
};

const Mapping& powder_toy_mapping();
const Mapping& sandboxels_mapping();
const Mapping& sandspiel_mapping();
// What a picture's colours are matched against.
const std::vector<std::string>& picture_materials();

}  // namespace scree
