#include "wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "behaviour_table.hpp"
#include "text.hpp"

namespace scree {
namespace {

// Names are kept in lower case, which loses the capitals of these.
constexpr auto initialisms =
    std::to_array<std::string_view>({"c4", "co2", "dna", "emp", "h2o", "lcd", "led", "lpg", "nand", "pvc",
                                     "rdx", "tnt", "uv", "xnor", "xor"});
// These are ordinary words, and take capitals only before "gate".
constexpr auto logic_words = std::to_array<std::string_view>({"and", "nor", "not", "or"});

struct TagWords {
    std::string_view tag;
    std::string_view anything;
    std::string_view counts_as;
    std::string_view meaning{};
};

constexpr auto tag_words = std::to_array<TagWords>({
    {"absorbent", "anything absorbent", "absorbent", "Soaks up water where liquids flow."},
    {"absorber", "any neutron absorber", "a neutron absorber", "Swallows neutrons."},
    {"acidic", "anything acidic", "acidic"},
    {"alcoholic", "any strong drink", "a strong drink"},
    {"alkaline", "anything alkaline", "alkaline"},
    {"brittle", "anything brittle", "brittle", "A body of it shatters."},
    {"carbon", "any form of carbon", "carbon"},
    {"clear", "anything transparent", "transparent", "Lets a beam through."},
    {"conductor", "any conductor", "a conductor", "Carries pulses."},
    {"corrosive", "anything corrosive", "corrosive", "Eats at people and animals."},
    {"creature", "any creature", "a creature", "Sets off a touch sensor, and is never part of a body."},
    {"crop", "any crop", "a crop"},
    {"drink", "any drink", "a drink"},
    {"earth", "any kind of earth", "earth", "Can be dug."},
    {"fabric", "any fabric", "a fabric"},
    {"fat", "any fat", "a fat"},
    {"fertile", "any plant food", "plant food"},
    {"flame", "any flame", "a flame", "Lights fuel."},
    {"flammable", "anything flammable", "flammable", "Whatever burns."},
    {"flesh", "any flesh", "flesh"},
    {"food", "any food", "food"},
    {"frozen", "anything frozen", "frozen"},
    {"gem", "any gem", "a gem"},
    {"glows", "anything that glows", "luminous", "Gives light of its own colour."},
    {"greens", "any greens", "greens"},
    {"healing", "any remedy", "a remedy", "Heals people and animals."},
    {"insulator", "any insulator", "an insulator", "Stops pulses cutting a corner."},
    {"living", "anything living", "living", "Passes water along a plant."},
    {"magnetic", "anything magnetic", "magnetic", "Magnets pull it."},
    {"metal", "any metal", "a metal"},
    {"mineral", "any mineral", "a mineral"},
    {"mirror", "any mirror", "a mirror", "Reflects a beam."},
    {"miscible", "anything miscible", "miscible", "Dissolves in water where liquids flow, and tints it."},
    {"moderator", "any neutron moderator", "a neutron moderator", "Slows neutrons."},
    {"moist", "anything moist", "moist", "Waters plants."},
    {"nectar", "any flower", "a flower"},
    {"organic", "anything organic", "organic"},
    {"oxide", "any oxide", "an oxide"},
    {"oxidiser", "any oxidiser", "an oxidiser"},
    {"permeable", "anything permeable", "permeable",
     "Lets liquid drain through where liquids flow. People and animals walk through such a solid."},
    {"poison", "any poison", "a poison", "Hurts people and animals."},
    {"porous", "anything porous", "porous", "Counts as air for a fire."},
    {"prompt", "any prompt fuel", "a prompt fuel", "Makes a chain reaction end in a blast."},
    {"radioactive", "anything radioactive", "radioactive"},
    {"reactive", "anything reactive", "reactive"},
    {"rubble", "any rubble", "rubble", "What solids break into."},
    {"salty", "anything salty", "salty"},
    {"sharp", "anything sharp", "sharp", "Hurts people and animals."},
    {"smothering", "anything that smothers fire", "able to smother fire",
     "People and animals cannot breathe it."},
    {"soluble", "anything soluble", "soluble"},
    {"sticky", "anything sticky", "sticky", "Slows people and animals."},
    {"sweet", "anything sweet", "sweet"},
    {"tinted", "anything tinted", "tinted", "Takes the colour that is in hand."},
    {"weak", "anything that acid eats", "weak to acid"},
    {"wet", "anything wet", "wet", "Puts fire out, and can be swum in."},
});

// Returns null for a tag that a player made up, which may be any part of speech.
const TagWords* words_for(std::string_view tag) {
    const auto found = std::ranges::find(tag_words, tag, &TagWords::tag);
    return found == tag_words.end() ? nullptr : &*found;
}

}  // namespace

std::string material_word(std::string_view name) {
    std::string words = printable(name);
    for (std::size_t start = 0, end = 0; start < words.size(); start = end + 1) {
        end = std::min(words.find(' ', start), words.size());
        const std::string word = words.substr(start, end - start);
        const bool names_a_gate = std::ranges::count(logic_words, word) > 0 && words.substr(end) == " gate";
        if (names_a_gate || std::ranges::count(initialisms, word) > 0)
            words.replace(start, word.size(), in_capitals(word));
    }
    return words;
}

std::string material_title(std::string_view name) {
    return capitalised(material_word(name));
}

std::string anything_tagged(std::string_view tag) {
    const TagWords* const words = words_for(tag);
    if (tag.starts_with("any ")) return printable(tag);
    return words != nullptr ? std::string(words->anything)
                            : fmt::format("anything tagged “{}”", printable(tag));
}

std::string tags_sentence(const Material& material) {
    std::string sentence;
    for (const std::string& tag : material.tags) {
        sentence += sentence.empty() ? "It counts as " : &tag == &material.tags.back() ? " and " : ", ";
        const TagWords* const words = words_for(tag);
        sentence += words != nullptr ? std::string(words->counts_as) : fmt::format("“{}”", printable(tag));
    }
    return sentence.empty() ? sentence : sentence + '.';
}

std::string_view meaning_of_tag(std::string_view tag) {
    const TagWords* const words = words_for(tag);
    return words != nullptr ? words->meaning : "";
}

std::string_view behaviour_phrase(Behaviour behaviour) {
    return describe(behaviour).phrase;
}

std::string_view facing_title(Facing facing) {
    constexpr std::array<std::string_view, 8> titles{"Right", "Down and right", "Down", "Down and left",
                                                     "Left",  "Up and left",    "Up",   "Up and right"};
    return titles[static_cast<std::size_t>(facing)];
}

std::string setting_text(const PartKind& kind, double value) {
    if (kind.has_rate) return value == 0 ? "Off" : fmt::format("{:g}%", value * 100);
    if (!kind.dial->words.empty()) return capitalised(kind.dial->words[static_cast<std::size_t>(value)]);
    std::string_view unit = kind.dial->unit;
    if (unit == "cells" && value == 1) unit = "cell";
    return unit.empty() ? fmt::format("{:g}", value) : fmt::format("{:g} {}", value, unit);
}

}  // namespace scree
