#pragma once

#include <string>
#include <string_view>

// Lua's `^` calls the C library, whose last bit differs between platforms. Its `#` depends on how a table
// with holes was filled, which a save does not keep. Neither can be replaced for numbers and tables, so the
// source is rewritten, and the metatable of booleans does the work: `a ^ b` becomes `a ^ true ^ b`, and `#t`
// becomes `false ^ t`. Precedence and line numbers stay as they were.
namespace scree::lua {

std::string with_exact_operators(std::string_view source);

}  // namespace scree::lua
