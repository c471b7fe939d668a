#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "enum_names.hpp"
#include "scree/error.hpp"

namespace scree::gallery {

// A request that is turned down has an HTTP status, and a cause for its sender.
class Refusal : public Error {
public:
    Refusal(unsigned code, const std::string& cause) : Error(cause), status(code) {}

    unsigned status;
};

// A hidden scene gets the same answer as one that never was.
inline Refusal no_such_scene() {
    return {404, "there is no such scene"};
}

using Id = std::int64_t;
using Seconds = std::int64_t;  // A time is counted from 1970.
inline constexpr Seconds a_day = Seconds{24} * 3600;

// These numbers are stored. The first two are listed, and no report can hide one that is restored.
enum class Status : std::uint8_t { Shown, Restored, Held, Hidden, Withdrawn };
inline constexpr Names<Status, 5> status_names{{"shown", "restored", "held", "hidden", "withdrawn"}};
enum class Mark : std::uint8_t { Script, Puzzle, Materials };
inline constexpr Names<Mark, 3> mark_names{{"script", "puzzle", "materials"}};
// A scene is from the last week, the last month, or before.
enum class Age : std::uint8_t { Week, Month, All };
inline constexpr Names<Age, 3> age_names{{"week", "month", "all"}};

struct Entry {
    [[nodiscard]] bool is_listed() const { return status <= Status::Restored; }
    [[nodiscard]] bool has(Mark mark) const { return (marks >> static_cast<unsigned>(mark) & 1U) != 0; }

    Id id = 0;
    std::string title{};
    std::string author{};
    std::string description{};
    std::int64_t votes = 0;
    std::optional<Id> remix_of{};
    Seconds published = 0;
    unsigned marks = 0;  // There is a bit for each Mark.
    Status status = Status::Shown;
    std::string owner{};
    Age age = Age::Week;
    bool is_voted_for = false;  // by whoever asked
};

// Both are keyed hashes. The key's is empty if none was given.
struct Visitor {
    std::string key;
    std::string address;
};

}  // namespace scree::gallery
