#pragma once

#include <string>
#include <string_view>

#include "scree/picture.hpp"

namespace scree {

std::string encode_png(const Picture& picture);
// Throws Error if the PNG is damaged, or has more than `most_pixels`.
Picture decode_png(std::string_view bytes, std::int64_t most_pixels);

}  // namespace scree
