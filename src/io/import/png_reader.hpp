#pragma once

#include <string_view>

#include "scree/picture.hpp"

namespace scree {

bool looks_like_png(std::string_view bytes);

// From its header alone. Throws Error if that is damaged.
Size png_size(std::string_view bytes);

// Any PNG, with its alpha, at 8 bits a channel. The values are as stored, with no gamma or colour profile
// applied, since they may be data. Throws Error if it is damaged or past the limit on pictures.
Picture read_png(std::string_view bytes);

}  // namespace scree
