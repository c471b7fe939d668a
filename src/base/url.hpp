#pragma once

#include <string>
#include <string_view>

namespace scree {

// Makes any text safe as a part of a URL.
std::string percent_encoded(std::string_view text);

}  // namespace scree
