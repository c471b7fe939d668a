#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scree/picture.hpp"

namespace scree {

std::string compress(std::span<const std::uint8_t> bytes);
// Never unpacks more than `size` bytes, and throws Error unless there are exactly that many.
std::vector<std::uint8_t> decompress(std::string_view packed, std::size_t size);

std::string to_base64(std::string_view bytes);
std::string from_base64(std::string_view text);

std::string encode_png(const Picture& picture);

}  // namespace scree
