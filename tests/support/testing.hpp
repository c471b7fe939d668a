#pragma once

#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
using Catch::Approx;
inline auto says(const std::string& part) {
    return Catch::Matchers::ContainsSubstring(part);
}
#else
#include <catch2/catch.hpp>
inline auto says(const std::string& part) {
    return Catch::Matchers::Contains(part);
}
#endif

#include "scree/error.hpp"
#include "worlds.hpp"
