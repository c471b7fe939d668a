#include "box2d_sines.hpp"

#include "trigonometry.hpp"

#ifdef SCREE_OWN_BOX2D

// A Box2D that is compiled with cmake/box2d_sines.h calls these in place of the C library's.
extern "C" float scree_box2d_sine(float angle) {
    return static_cast<float>(scree::sine_cosine(angle).sine);
}

extern "C" float scree_box2d_cosine(float angle) {
    return static_cast<float>(scree::sine_cosine(angle).cosine);
}

scree::Box2dSines::Box2dSines() = default;
scree::Box2dSines::~Box2dSines() = default;

#else

#include <dlfcn.h>

#include <cmath>

// The system's Box2D is a shared library, and the loader binds its calls to the program's definitions before
// the C library's. So they are defined here, and pass on every call that is not made for the engine.
// They are weak, so that a program with definitions of its own still links.
namespace scree {
namespace {

thread_local bool is_in_box2d = false;

// Returns the definition that the program would have had without this file. A static program has none.
template <class Function>
Function* next_definition(const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace

Box2dSines::Box2dSines() {
    is_in_box2d = true;
}

Box2dSines::~Box2dSines() {
    is_in_box2d = false;
}

}  // namespace scree

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's names are reserved.
extern "C" [[gnu::weak]] float sinf(float angle) noexcept {
    static auto* const next = scree::next_definition<float(float)>("sinf");
    if (!scree::is_in_box2d && next != nullptr) return next(angle);
    return static_cast<float>(scree::sine_cosine(angle).sine);
}

extern "C" [[gnu::weak]] float cosf(float angle) noexcept {
    static auto* const next = scree::next_definition<float(float)>("cosf");
    if (!scree::is_in_box2d && next != nullptr) return next(angle);
    return static_cast<float>(scree::sine_cosine(angle).cosine);
}

// The sanitizers have a weak `sincosf` of their own, which would win over a weak one here.
#ifndef SCREE_SANITIZED
extern "C" [[gnu::weak]] void sincosf(float angle, float* sine, float* cosine) noexcept;
#endif

extern "C" void sincosf(float angle, float* sine, float* cosine) noexcept {
    static auto* const next = scree::next_definition<void(float, float*, float*)>("sincosf");
    if (!scree::is_in_box2d && next != nullptr) return next(angle, sine, cosine);
    const scree::SineCosine both = scree::sine_cosine(angle);
    *sine = static_cast<float>(both.sine);
    *cosine = static_cast<float>(both.cosine);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

#endif
