#pragma once

#include <cstdint>

namespace scree {

// A printable key is its lower-case code point. Any other is its USB usage number with bit 30 set.
using Key = std::int32_t;

namespace key {

constexpr Key of_usage(int usage) {
    return usage | 1 << 30;
}
// Gives F1 to F12.
constexpr Key f(int number) {
    return of_usage(57 + number);
}

inline constexpr Key none = 0;
inline constexpr Key backspace = '\b';
inline constexpr Key tab = '\t';
inline constexpr Key enter = '\r';
inline constexpr Key escape = 27;
inline constexpr Key del = 127;
inline constexpr Key page_up = of_usage(75);
inline constexpr Key end = of_usage(77);
inline constexpr Key page_down = of_usage(78);
inline constexpr Key right = of_usage(79);
inline constexpr Key left = of_usage(80);
inline constexpr Key down = of_usage(81);
inline constexpr Key up = of_usage(82);

}  // namespace key

struct Shortcut {
    Key key = key::none;
    bool ctrl = false;
    bool shift = false;

    friend bool operator==(Shortcut, Shortcut) = default;
};

constexpr Shortcut ctrl(Key key) {
    return {key, true};
}
constexpr Shortcut shift(Key key) {
    return {key, false, true};
}
constexpr Shortcut ctrl_shift(Key key) {
    return {key, true, true};
}

}  // namespace scree
