#pragma once

#include <array>
#include <optional>
#include <vector>

#include "material_table.hpp"

namespace scree {

// Finds the picture material that looks most like a colour, and the shade of it that does.
class ColourMatcher {
public:
    struct Likeness {
        Substance substance;
        std::uint8_t shade = 0;
    };

    explicit ColourMatcher(const MaterialTable& materials);

    Likeness nearest_to(Colour colour);

private:
    // In Oklab, where equal distances look about equally different.
    using Appearance = std::array<float, 3>;
    struct Candidate {
        Substance substance;
        Appearance flat;
        std::array<Appearance, 32> shades;
    };

    static Appearance appearance_of(Colour colour);
    [[nodiscard]] Likeness search(Colour colour) const;

    std::vector<Candidate> candidates_;
    std::vector<Likeness> found_;  // by the top six bits of each channel; empty until it is asked for
};

}  // namespace scree
