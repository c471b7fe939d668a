#pragma once

#include <filesystem>
#include <vector>

namespace scree {

// A font file may hold several faces.
struct FontFace {
    std::filesystem::path file;
    int index = 0;
};

// Returns the faces that may have the letter, the best first.
using FaceFinder = std::vector<FontFace> (*)(char32_t letter);

}  // namespace scree
