#pragma once

#include <stdexcept>

namespace scree {

// Scree throws Error for input that it refuses. `what()` is one line, fit to show to a player.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace scree
