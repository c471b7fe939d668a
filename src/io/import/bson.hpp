#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace scree {

// Reads an unsigned number of up to 8 bytes.
std::uint64_t little_endian(std::string_view bytes);

// Reads BSON as The Powder Toy writes it: keys may repeat, and an array's keys carry data, which general
// readers drop. A document points into the bytes that it was read from.
class BsonDocument {
public:
    enum class Type : std::uint8_t {
        Real = 0x01,
        Text = 0x02,
        Document = 0x03,
        Array = 0x04,
        Binary = 0x05,
        Truth = 0x08,
        Null = 0x0a,
        Whole = 0x10,
        Long = 0x12,
    };
    struct Entry {
        std::string_view key;
        Type type;
        std::string_view value;  // The value excludes its length, subtype and closing zero.

        [[nodiscard]] std::optional<int> whole() const;
        // Returns the entries of a document or an array. Any other type gives an empty document.
        [[nodiscard]] BsonDocument contents() const;
    };

    // Checks the whole document, and throws Error if it is damaged or past the limits on depth and values.
    static BsonDocument read(std::string_view bytes);

    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
    // Each getter finds the first entry that has the key and is of the right type.
    [[nodiscard]] std::optional<int> whole(std::string_view key) const;
    [[nodiscard]] std::optional<double> real(std::string_view key) const;
    [[nodiscard]] bool is_true(std::string_view key) const;
    [[nodiscard]] std::string_view text(std::string_view key) const;
    [[nodiscard]] std::optional<std::string_view> binary(std::string_view key) const;
    [[nodiscard]] BsonDocument contents(std::string_view key) const;

private:
    [[nodiscard]] const Entry* find(std::string_view key, Type type) const;

    std::vector<Entry> entries_;
};

}  // namespace scree
