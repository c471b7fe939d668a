#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "built_in.hpp"

namespace scree {

// A mention is one material's use of another's name, which may be defined in a file that is read later.
struct Mention {
    std::string name;
    bool may_be_tag;
    std::string place;
};
using Mentions = std::vector<Mention>;

// Returns the materials in the order of the text. Throws Error with the line and the cause.
Catalogue read_materials(std::string_view text, Mentions* mentions = nullptr);
// Throws Error, with its place, for the first name that stands for nothing.
void check_mentions(const Mentions& mentions, const Catalogue& materials);
// Reads the materials that a file adds to `materials`, and checks them against those.
Catalogue read_definitions(std::string_view text, const Catalogue& materials);
std::string write_materials(const Catalogue& materials);

// Writes "#rrggbb", with the opacity after it unless that is full.
std::string colour_text(Colour colour);
Colour parse_colour(const std::string& written);

}  // namespace scree
