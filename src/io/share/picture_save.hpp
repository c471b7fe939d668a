#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "scree/picture.hpp"

// A PNG can carry a whole save in a chunk of its own.
namespace scree {

std::string write_picture_save(const Picture& picture, const Sandbox& sandbox);
// Returns nothing if the bytes are not a PNG, or carry no save.
std::optional<std::string_view> save_in_picture(std::string_view bytes);

}  // namespace scree
