#include "trigonometry.hpp"

#include <dlfcn.h>

#include <cmath>

#include "bodies/box2d_sines.hpp"
#include "testing.hpp"

namespace scree::test {

TEST_CASE("the engine's sine and cosine agree with the C library's") {
    double worst = 0;
    for (const double step : {1e-3, 0.7, 199.0}) {
        for (int count = -5000; count <= 5000; ++count) {
            const auto [sine, cosine] = sine_cosine(count * step);
            worst = std::max(
                {worst, std::abs(sine - std::sin(count * step)), std::abs(cosine - std::cos(count * step))});
        }
    }
    CHECK(worst < 1e-13);
    CHECK(sine_cosine(0).sine == 0);
    CHECK(sine_cosine(0).cosine == 1);
    CHECK(tangent(1) == Approx(1.5574077246549).epsilon(1e-12));
    CHECK(std::isnan(sine_cosine(1e300).sine));
}

TEST_CASE("a shared library gets the engine's sines while bodies are solved, and the C library's otherwise") {
    // The loader finds these for Box2D in the same way.
    const auto both_at = [](void* library, float angle) {
        std::array<float, 4> found{reinterpret_cast<float (*)(float)>(dlsym(library, "sinf"))(angle),
                                   reinterpret_cast<float (*)(float)>(dlsym(library, "cosf"))(angle)};
        reinterpret_cast<void (*)(float, float*, float*)>(dlsym(library, "sincosf"))(angle, &found[2],
                                                                                     &found[3]);
        return found;
    };
    int wrong_outside = 0;
    int wrong_inside = 0;
    for (int count = 0; count < 1000; ++count) {
        const float angle = static_cast<float>(count) / 100;
        wrong_outside += both_at(RTLD_DEFAULT, angle) == both_at(RTLD_NEXT, angle) ? 0 : 1;
        const auto sine = static_cast<float>(sine_cosine(angle).sine);
        const auto cosine = static_cast<float>(sine_cosine(angle).cosine);
        const Box2dSines sines;
        wrong_inside += both_at(RTLD_DEFAULT, angle) == std::array{sine, cosine, sine, cosine} ? 0 : 1;
    }
    CHECK(wrong_outside == 0);
    CHECK(wrong_inside == 0);
}

}  // namespace scree::test
