#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace scree {

// zstd's levels.
enum class Effort : std::uint8_t { Quick = 1, Usual = 3 };

std::string compress(std::span<const std::uint8_t> bytes, Effort effort = Effort::Usual);
// Never unpacks more than `size` bytes, and throws Error unless there are exactly that many.
std::vector<std::uint8_t> decompress(std::string_view packed, std::size_t size);

}  // namespace scree
