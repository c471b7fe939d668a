#pragma once

#include <set>
#include <vector>

#include "video/font_lenders.hpp"

namespace scree {

// Fills ImGui's atlas with the game's own typefaces, and with each further letter that any text has needed,
// from the system's. Call it only between frames.
class Fonts {
public:
    // Looks for the letters that text has lacked since the last call, and returns whether it has found any.
    bool find_missing_letters();
    // Loads the fonts at the current theme's scale.
    void load() const;

private:
    struct Loan {
        const FontLenders::Lender* lender;
        std::set<char32_t> letters;
    };

    bool borrow(char32_t letter);

    std::set<char32_t> looked_for_;
    FontLenders lenders_;
    std::vector<Loan> loans_;
};

}  // namespace scree
