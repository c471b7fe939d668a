#include "trigonometry.hpp"

#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace scree {
namespace {

// Returns the coefficients of a Taylor series in the angle's square, the highest first. `power` is the
// series' lowest power: 0 for the cosine and 1 for the sine.
constexpr std::array<double, 8> taylor_terms(int power) {
    std::array<double, 8> terms{};
    double divisor = 1;
    for (auto term = terms.rbegin(); term != terms.rend(); ++term, power += 2) {
        *term = 1 / divisor;
        divisor *= -(power + 1) * (power + 2);
    }
    return terms;
}

// Estrin's scheme sums pairs of terms first, so that few products wait for one another.
double taylor_sum(const std::array<double, 8>& terms, double square) {
    const double fourth = square * square;
    const double high = (terms[0] * square + terms[1]) * fourth + (terms[2] * square + terms[3]);
    const double low = (terms[4] * square + terms[5]) * fourth + (terms[6] * square + terms[7]);
    return high * (fourth * fourth) + low;
}

}  // namespace

SineCosine sine_cosine(double angle) {
    constexpr double greatest_angle = 1e9;
    constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
    if (!(std::abs(angle) <= greatest_angle)) return {not_a_number, not_a_number};

    // Cody-Waite reduction splits a quarter turn in two. The head has 33 bits, so its multiples are exact.
    constexpr double quarter_head = 0x1.921fb544p+0;
    constexpr double quarter_tail = 0x1.0b4611a626331p-34;
    const auto quarter_turns = static_cast<int>(angle * (2 / std::numbers::pi) + std::copysign(0.5, angle));
    const double rest = angle - quarter_turns * quarter_head - quarter_turns * quarter_tail;

    static constexpr auto sine_terms = taylor_terms(1);
    static constexpr auto cosine_terms = taylor_terms(0);
    const double sine = rest * taylor_sum(sine_terms, rest * rest);
    const double cosine = taylor_sum(cosine_terms, rest * rest);
    // A table picks the result, since a branch on the quadrant would often be mispredicted.
    const std::array round{sine, cosine, -sine, -cosine, sine};
    const unsigned quadrant = static_cast<unsigned>(quarter_turns) % 4;
    return {round[quadrant], round[quadrant + 1]};
}

}  // namespace scree
