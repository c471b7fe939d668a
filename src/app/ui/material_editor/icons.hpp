#pragma once

// The material editor uses these code points of Font Awesome 4.
namespace scree::icon {

inline constexpr const char* plus = "\uf067";
inline constexpr const char* pencil = "\uf040";
inline constexpr const char* tag = "\uf02b";
inline constexpr const char* caret = "\uf0d7";
inline constexpr const char* onward = "\uf061";
inline constexpr const char* keep = "\uf019";

}  // namespace scree::icon
