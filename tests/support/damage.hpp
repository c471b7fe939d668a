#pragma once

#include <functional>

#include "testing.hpp"

namespace scree::test {

// Overwrites, drops or repeats a few bytes.
std::string damaged(std::string bytes, Random& random);
// Whatever loads must step, and save to a file that loads again. Returns how many were refused.
int count_refusals(int files, const std::function<std::string(Random&)>& make);

}  // namespace scree::test
