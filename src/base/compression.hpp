#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace scree {

// The values are zstd's compression levels.
enum class Effort : std::uint8_t { Quick = 1, Usual = 3, Most = 19 };

// `primer` is text that the bytes are likely to repeat. `decompress` needs the same primer.
std::string compress(std::span<const std::uint8_t> bytes, Effort effort = Effort::Usual,
                     std::string_view primer = {});
// Never unpacks more than `size` bytes, and throws Error unless there are exactly that many.
std::vector<std::uint8_t> decompress(std::string_view packed, std::size_t size, std::string_view primer = {});

}  // namespace scree
