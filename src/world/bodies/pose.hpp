#pragma once

#include <cmath>
#include <numbers>

#include "scree/geometry.hpp"
#include "scree/settings.hpp"
#include "trigonometry.hpp"

// Bodies are measured in cells, ticks and clockwise radians. A cell's middle lies at its coordinates.
namespace scree {

inline constexpr float full_turn = 2 * std::numbers::pi_v<float>;
// This spin is in radians a tick.
inline constexpr float one_turn_a_second = full_turn / tick_rate;

struct Vec {
    float x = 0;
    float y = 0;

    static constexpr Vec of(Point cell) { return {static_cast<float>(cell.x), static_cast<float>(cell.y)}; }
    static constexpr Vec from(Gravity pull) {
        return {static_cast<float>(pull.x), static_cast<float>(pull.y)};
    }
    [[nodiscard]] Point cell() const {
        return {static_cast<int>(std::floor(x + 0.5F)), static_cast<int>(std::floor(y + 0.5F))};
    }
    [[nodiscard]] float length() const { return std::sqrt(x * x + y * y); }
    // Returns the vector turned clockwise by a quarter.
    [[nodiscard]] constexpr Vec turned() const { return {-y, x}; }
    [[nodiscard]] Vec no_longer_than(float most) const {
        return length() > most ? *this * (most / length()) : *this;
    }

    friend constexpr bool operator==(Vec, Vec) = default;
    friend constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec operator*(Vec a, float times) { return {a.x * times, a.y * times}; }
    friend constexpr float dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
    friend constexpr float cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }
};

// Caches an angle's sine and cosine, to rotate many vectors by it.
struct Rotation {
    explicit Rotation(float angle) {
        const SineCosine both = sine_cosine(angle);
        sine = static_cast<float>(both.sine);
        cosine = static_cast<float>(both.cosine);
    }
    Vec operator()(Vec step) const { return step * cosine + step.turned() * sine; }

    float sine;
    float cosine;
};

inline Vec rotated(Vec step, float angle) {
    return Rotation(angle)(step);
}

// A pose says where a body's own frame lies in the world.
struct Pose {
    Vec origin;
    float angle = 0;

    [[nodiscard]] Vec to_world(Vec own) const { return origin + rotated(own, angle); }
    [[nodiscard]] Vec to_own(Vec world) const { return rotated(world - origin, -angle); }
    // Returns the angle to the other pose, the shorter way round.
    [[nodiscard]] float turn_to(const Pose& other) const {
        return std::remainder(other.angle - angle, full_turn);
    }

    friend constexpr bool operator==(const Pose&, const Pose&) = default;
};

}  // namespace scree
