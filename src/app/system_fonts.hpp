#pragma once

#include <filesystem>
#include <vector>

namespace scree {

// A font file may hold several faces.
struct FontFace {
    std::filesystem::path file;
    int index = 0;
};

// Returns the system's faces that may have the letter, the best first.
std::vector<FontFace> system_faces_for(char32_t letter);

}  // namespace scree
