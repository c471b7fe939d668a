#include "import/report.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace scree {

std::vector<std::string> ImportReport::lines() const {
    // With every note, this stays under the limit on warnings.
    constexpr std::size_t most_lines = 12;
    // Enough for all of a game's own elements.
    constexpr std::size_t most_named = 400;
    std::vector<std::string> all = notes;
    std::vector<std::string> rare;
    for (std::size_t index = 0; index < std::min(stand_ins.size(), most_named); ++index) {
        const auto& [element, material, cells] = stand_ins[index];
        if (index < most_lines) {
            all.push_back(fmt::format("{} of {} {}", counted(cells, "cell"), element,
                                      material == "empty" ? "left out" : "became " + material));
        } else {
            rare.push_back(fmt::format("{} of {} {}", cells, element,
                                       material == "empty" ? "left out" : "as " + material));
        }
    }
    if (stand_ins.size() > most_named)
        rare.push_back("and " + counted(std::ssize(stand_ins) - std::int64_t{most_named}, "rarer element"));
    if (!rare.empty()) all.push_back(fmt::format("also {}", fmt::join(rare, ", ")));
    return all;
}

std::string counted(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace scree
