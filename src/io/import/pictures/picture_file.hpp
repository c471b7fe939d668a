#pragma once

#include <string_view>

#include "scree/picture.hpp"

// Reads PNG, JPEG, WebP, GIF and BMP files, which are told apart by their content.
namespace scree {

bool is_picture_file(std::string_view bytes);
bool is_png_file(std::string_view bytes);

// These two throw Error if the picture is damaged or past the limit on pictures.

// Returns the size that `read_picture` would give, from the header alone.
Size picture_file_size(std::string_view bytes);
// The picture is upright, has its alpha, and has 8 bits a channel. An animation gives its first frame. No
// gamma or colour profile is applied, since the values may be data.
Picture read_picture(std::string_view bytes);

}  // namespace scree
