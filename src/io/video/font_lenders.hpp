#pragma once

#include <stb_truetype.h>

#include <map>
#include <string>

#include "font_face.hpp"

namespace scree {

// Reads other fonts as they are needed, for the letters that the game's own lack.
class FontLenders {
public:
    struct Lender {
        std::string bytes;  // It is empty if the face cannot be drawn.
        int index = 0;
        stbtt_fontinfo face{};
    };

    // Returns the best face that has the letter, or null. It lasts as long as this object does.
    const Lender* lender_of(char32_t letter, FaceFinder find);

private:
    std::map<std::pair<std::filesystem::path, int>, Lender> lenders_;
};

const stbtt_fontinfo& regular_face();
const stbtt_fontinfo& bold_face();

}  // namespace scree
