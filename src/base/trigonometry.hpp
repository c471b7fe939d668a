#pragma once

// The engine has its own trigonometry, because the C library's differs in the last bit between platforms and
// bodies magnify that. It uses only sums and products of doubles, which IEEE 754 fixes to the bit.
namespace scree {

struct SineCosine {
    double sine;
    double cosine;
};

// `angle` is in radians. Both results are accurate to 1e-13 for angles up to a million, and are NaN past a
// billion.
SineCosine sine_cosine(double angle);

inline double tangent(double angle) {
    const auto [sine, cosine] = sine_cosine(angle);
    return sine / cosine;
}

}  // namespace scree
