#pragma once

#include <array>
#include <optional>
#include <vector>

#include "material_table.hpp"

namespace scree {

// Finds the picture material that looks most like a colour, and its closest shade.
class ColourMatcher {
public:
    struct Likeness {
        ListedSubstance substance;
        std::uint8_t shade = 0;
    };

    explicit ColourMatcher(const MaterialIndex& materials);

    Likeness nearest_to(Colour colour);

private:
    // An appearance is a colour in Oklab, where equal distances look about equally different.
    using Appearance = std::array<float, 3>;
    struct Candidate {
        ListedSubstance substance;
        Appearance flat;
        std::array<Appearance, 32> shades;
    };

    static Appearance appearance_of(Colour colour);
    [[nodiscard]] Likeness search(Colour colour) const;

    std::vector<Candidate> candidates_;
    // Matches are cached by the top six bits of each channel. An entry is empty until it is asked for.
    std::vector<Likeness> found_;
};

}  // namespace scree
