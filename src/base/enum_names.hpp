#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "scree/error.hpp"
#include "text.hpp"

namespace scree {

// Lists how files and the command line spell an enum's values, in the enum's order.
template <class Enum, std::size_t Count>
struct Names {
    std::array<std::string_view, Count> spellings;

    [[nodiscard]] constexpr std::string_view of(Enum value) const {
        return spellings[static_cast<std::size_t>(value)];
    }

    [[nodiscard]] Enum parse(std::string_view name) const {
        const auto found = std::ranges::find(spellings, folded(name));
        if (found == spellings.end()) {
            throw Error(fmt::format("{} is not one of: {}", in_quotes(name), fmt::join(spellings, ", ")));
        }
        return static_cast<Enum>(found - spellings.begin());
    }
};

}  // namespace scree
