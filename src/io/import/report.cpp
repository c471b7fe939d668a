#include "report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "file_limits.hpp"
#include "limits.hpp"

namespace scree {
namespace {

// Gives the first entries a line each, and packs the rest into one more.
template <class Entry, class Long, class Short>
void add_lines(std::vector<std::string>& lines, const std::vector<Entry>& entries, std::size_t own_lines,
               Long in_full, Short in_short, std::string_view separator) {
    constexpr std::size_t most_named = 400;  // The limit has room for all of a game's own elements.
    std::vector<std::string> rare;
    for (std::size_t index = 0; index < std::min(entries.size(), most_named); ++index) {
        if (index < own_lines) {
            lines.push_back(in_full(entries[index]));
        } else {
            rare.push_back(in_short(entries[index]));
        }
    }
    if (entries.size() > most_named) rare.push_back(fmt::format("and {} more", entries.size() - most_named));
    if (!rare.empty()) lines.push_back(fmt::format("also {}", fmt::join(rare, separator)));
}

std::string fate_of(const StandIn& stand_in, std::string_view verb) {
    return stand_in.material == "empty" ? "left out" : fmt::format("{} {}", verb, stand_in.material);
}

}  // namespace

std::vector<std::string> ImportReport::lines() const {
    // The lines stay under the limit on warnings, with one for the rare entries of each list.
    constexpr std::size_t most_lines = limits::warnings - 3;
    constexpr std::size_t most_stand_in_lines = 12;
    const std::size_t room = most_lines - std::min(notes.size(), most_lines);
    const std::size_t stand_in_lines =
        std::min({stand_ins.size(), most_stand_in_lines, room - std::min(differences.size(), room / 2)});

    std::vector<std::string> all = notes;
    add_lines(
        all, stand_ins, stand_in_lines,
        [](const StandIn& each) {
            return fmt::format("{} of {} {}", counted(each.cells, "cell"), each.element,
                               fate_of(each, "became"));
        },
        [](const StandIn& each) {
            return fmt::format("{} of {} {}", each.cells, each.element, fate_of(each, "as"));
        },
        ", ");
    const auto line_of = [](const Difference& each) {
        return fmt::format("{} of {}: {}", counted(each.cells, "cell"), each.element, each.how);
    };
    add_lines(all, differences, room - stand_in_lines, line_of, line_of, "; ");
    return all;
}

std::string counted(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace scree
