#include "bson.hpp"
#include "save/byte_parts.hpp"

#include <algorithm>
#include <bit>

#include "file_limits.hpp"
#include "messages.hpp"

namespace scree {
namespace {

using BsonType = BsonDocument::Type;

// The Powder Toy's own limit is below Scree's.
constexpr std::size_t most_bson_values = 1'000'000;
constexpr std::size_t length_bytes = 4;

// Each `take` function removes what it returns from the front of `rest`.

std::string_view take_within(std::string_view& rest, std::size_t count) {
    if (count > rest.size()) throw Error("the save is damaged: a value runs past the end of what holds it");
    const std::string_view taken = rest.substr(0, count);
    rest.remove_prefix(count);
    return taken;
}

// `counted_already` is how many bytes before the value its length includes.
std::string_view take_zero_ended(std::string_view& rest, std::size_t counted_already) {
    const auto length = static_cast<std::size_t>(little_endian(take_within(rest, length_bytes)));
    const std::string_view value = take_within(rest, std::max(length, counted_already) - counted_already);
    if (!value.ends_with('\0'))
        throw Error("the save is damaged: a value does not end where its length says");
    return value.substr(0, value.size() - 1);
}

std::string_view take_value(std::string_view& rest, BsonType type, std::string_view key) {
    switch (type) {
        case BsonType::Null: return {};
        case BsonType::Truth: return take_within(rest, 1);
        case BsonType::Whole: return take_within(rest, 4);
        case BsonType::Real:
        case BsonType::Long: return take_within(rest, 8);
        case BsonType::Text: return take_zero_ended(rest, 0);
        case BsonType::Document:
        case BsonType::Array: return take_zero_ended(rest, length_bytes);
        case BsonType::Binary: {
            const auto length = static_cast<std::size_t>(little_endian(take_within(rest, length_bytes)));
            take_within(rest, 1);  // the subtype
            return take_within(rest, length);
        }
    }
    throw Error(fmt::format("the save is damaged: {} has the unknown type {}", in_quotes(key),
                            static_cast<int>(type)));
}

BsonDocument::Entry take_entry(std::string_view& rest) {
    const auto type = static_cast<BsonType>(take_within(rest, 1)[0]);
    const std::string_view key = take_within(rest, rest.find('\0'));
    rest.remove_prefix(1);
    return {key, type, take_value(rest, type, key)};
}

bool has_entries(BsonType type) {
    return type == BsonType::Document || type == BsonType::Array;
}

}  // namespace

std::uint64_t little_endian(std::string_view bytes) {
    return take_number(bytes, bytes.size());
}

std::optional<int> BsonDocument::Entry::whole() const {
    return type == Type::Whole ? std::optional(static_cast<int>(little_endian(value))) : std::nullopt;
}

BsonDocument BsonDocument::Entry::contents() const {
    BsonDocument document;
    for (std::string_view rest = has_entries(type) ? value : ""; !rest.empty();)
        document.entries_.push_back(take_entry(rest));
    return document;
}

BsonDocument BsonDocument::read(std::string_view bytes) {
    const Entry root{"", Type::Document, take_zero_ended(bytes, length_bytes)};
    std::vector<std::string_view> open{root.value};
    for (std::size_t values = 0; !open.empty();) {
        if (open.back().empty()) {
            open.pop_back();
            continue;
        }
        if (++values > most_bson_values) throw Error(fmt::format("more than {} values", most_bson_values));
        const Entry entry = take_entry(open.back());
        if (!has_entries(entry.type)) continue;
        if (open.size() == limits::json_depth)
            throw Error(fmt::format("nested more than {} deep", limits::json_depth));
        open.push_back(entry.value);
    }
    return root.contents();
}

std::optional<int> BsonDocument::whole(std::string_view key) const {
    const Entry* const entry = find(key, Type::Whole);
    return entry != nullptr ? entry->whole() : std::nullopt;
}

std::optional<double> BsonDocument::real(std::string_view key) const {
    const Entry* const entry = find(key, Type::Real);
    if (entry == nullptr) return std::nullopt;
    return std::bit_cast<double>(little_endian(entry->value));
}

bool BsonDocument::is_true(std::string_view key) const {
    const Entry* const entry = find(key, Type::Truth);
    return entry != nullptr && entry->value[0] != 0;
}

std::string_view BsonDocument::text(std::string_view key) const {
    const Entry* const entry = find(key, Type::Text);
    return entry != nullptr ? entry->value : "";
}

std::optional<std::string_view> BsonDocument::binary(std::string_view key) const {
    const Entry* const entry = find(key, Type::Binary);
    return entry != nullptr ? std::optional(entry->value) : std::nullopt;
}

BsonDocument BsonDocument::contents(std::string_view key) const {
    const auto found = std::ranges::find_if(
        entries_, [&](const Entry& entry) { return has_entries(entry.type) && entry.key == key; });
    return found != entries_.end() ? found->contents() : BsonDocument();
}

const BsonDocument::Entry* BsonDocument::find(std::string_view key, Type type) const {
    const auto found = std::ranges::find_if(
        entries_, [&](const Entry& entry) { return entry.type == type && entry.key == key; });
    return found != entries_.end() ? &*found : nullptr;
}

}  // namespace scree
