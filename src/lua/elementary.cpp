#include "elementary.hpp"

#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

namespace scree::lua {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double no_number = std::numeric_limits<double>::quiet_NaN();

// Sums x + s x^3 / 3 + x^5 / 5 + s x^7 / 7 and so on: the inverse tangent if the sign s is -1, and the
// hyperbolic one if it is 1.
double odd_series(double value, double sign) {
    double sum = 0;
    for (int term = 27; term > 0; term -= 2) sum = 1.0 / term + sign * value * value * sum;
    return value * sum;
}

}  // namespace

double exponential(double value) {
    if (!(std::abs(value) < 750)) return std::isnan(value) ? no_number : value > 0 ? infinity : 0;
    // The logarithm of two is split, so that multiples of its head are exact.
    constexpr double head = 0x1.62e42feep-1;
    constexpr double tail = 0x1.a39ef35793c76p-33;
    const double doublings = std::floor(value * std::numbers::log2e + 0.5);
    const double rest = value - doublings * head - doublings * tail;
    double sum = 1;
    for (int term = 16; term > 0; --term) sum = 1 + rest * sum / term;
    return std::ldexp(sum, static_cast<int>(doublings));
}

double logarithm(double value) {
    if (value == 0) return -infinity;
    if (value == infinity) return infinity;
    if (!(value > 0)) return no_number;
    int doublings = 0;
    double mantissa = std::frexp(value, &doublings);
    if (mantissa < std::numbers::sqrt2 / 2) {
        mantissa *= 2;
        --doublings;
    }
    return doublings * std::numbers::ln2 + 2 * odd_series((mantissa - 1) / (mantissa + 1), 1);
}

// Whole powers are found by squaring, and so are exact wherever they can be.
double power(double base, double exponent) {
    if (exponent == 0.5) return std::sqrt(base);
    if (exponent != std::floor(exponent) || std::abs(exponent) > 1e15)
        return base == 1 ? 1 : exponential(exponent * logarithm(base));
    double product = 1;
    for (auto bits = static_cast<std::uint64_t>(std::abs(exponent)); bits != 0; bits >>= 1U, base *= base) {
        if ((bits & 1U) != 0) product *= base;
    }
    return exponent < 0 ? 1 / product : product;
}

double arc_tangent(double y, double x) {
    constexpr double pi = std::numbers::pi;
    if (y == 0 && x == 0) return 0;
    const bool is_steep = std::abs(y) > std::abs(x);
    double slope = std::abs(is_steep ? x / y : y / x);
    // The angle is halved twice, which makes the series short.
    for (int halving = 0; halving < 2; ++halving) slope /= 1 + std::sqrt(1 + slope * slope);
    double angle = 4 * odd_series(slope, -1);
    if (is_steep) angle = pi / 2 - angle;
    return std::copysign(x < 0 ? pi - angle : angle, y);
}

}  // namespace scree::lua
