#pragma once

#include <string_view>

namespace scree {

// Throws Error if the bytes are in a well-known format that Scree does not read. The message names the
// format, and says what to do.
void refuse_unreadable_format(std::string_view bytes);

}  // namespace scree
