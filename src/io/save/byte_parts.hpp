#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "scree/error.hpp"

// Reads and writes little-endian numbers and length-prefixed parts. Each `take` shortens the bytes that it is
// given.
namespace scree {

inline constexpr std::size_t number_bytes = 4;

inline void append_number(std::string& bytes, std::uint64_t value, std::size_t width = number_bytes) {
    for (std::size_t i = 0; i < width; ++i) bytes.push_back(static_cast<char>(value >> (8 * i)));
}

inline void append_part(std::string& bytes, std::string_view part) {
    append_number(bytes, part.size());
    bytes += part;
}

inline std::string_view take_bytes(std::string_view& bytes, std::size_t count) {
    if (count > bytes.size()) throw Error("the save is cut off");
    const std::string_view front = bytes.substr(0, count);
    bytes.remove_prefix(count);
    return front;
}

inline std::uint64_t take_number(std::string_view& bytes, std::size_t width = number_bytes) {
    const std::string_view digits = take_bytes(bytes, width);
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < width; ++i)
        value |= std::uint64_t{static_cast<std::uint8_t>(digits[i])} << (8 * i);
    return value;
}

inline std::size_t take_length(std::string_view& bytes) {
    return static_cast<std::size_t>(take_number(bytes));
}

inline std::string_view take_part(std::string_view& bytes) {
    return take_bytes(bytes, take_length(bytes));
}

inline std::vector<std::string_view> take_parts(std::string_view bytes) {
    constexpr std::size_t most_parts = 256;
    std::vector<std::string_view> parts;
    while (!bytes.empty()) {
        if (parts.size() == most_parts) throw Error("the save has too many parts");
        parts.push_back(take_part(bytes));
    }
    return parts;
}

}  // namespace scree
