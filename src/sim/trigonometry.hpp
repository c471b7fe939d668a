#pragma once

// The engine's own trigonometry. The C library's differs in the last bit from one platform to the next, and
// bodies magnify that. These use only sums and products of doubles, which IEEE 754 fixes to the bit.
namespace scree {

struct SineCosine {
    double sine;
    double cosine;
};

// In radians. Both are within 1e-13 of the truth for angles up to a million, and not numbers past a billion.
SineCosine sine_cosine(double angle);

inline double tangent(double angle) {
    const auto [sine, cosine] = sine_cosine(angle);
    return sine / cosine;
}

}  // namespace scree
