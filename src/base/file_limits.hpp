#pragma once

#include <cstddef>
#include <cstdint>

// Scree refuses a file that goes past these; docs/command-line.md lists the same figures.
namespace scree::limits {

inline constexpr std::size_t file_bytes = std::size_t{512} << 20;
inline constexpr std::size_t json_depth = 64;
inline constexpr std::size_t json_values = std::size_t{1} << 22;
inline constexpr std::int64_t picture_pixels = std::int64_t{1} << 27;
inline constexpr std::size_t remixes = 32;
inline constexpr std::size_t warnings = 20;

}  // namespace scree::limits
