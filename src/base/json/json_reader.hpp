#pragma once

#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "enum_names.hpp"
#include "messages.hpp"

namespace scree {

// Says whether the first character that is not blank opens an object or a comment.
bool may_be_json(std::string_view bytes);

class JsonValue;

// Parses within the limits on depth, values and key length, and refuses a repeated key.
class JsonDocument {
public:
    JsonDocument(std::string_view text, Warnings& warnings);
    ~JsonDocument();

    [[nodiscard]] JsonValue root() const;

private:
    friend JsonValue;
    std::unique_ptr<nlohmann::json> root_;
    Warnings& warnings_;
};

// Refers to a value in a document. Each reader throws Error, with the value's place, if the value has the
// wrong type or is out of range.
class JsonValue {
public:
    JsonValue(const JsonDocument& document, const nlohmann::json& node)
        : document_(&document), node_(&node) {}

    // Gives the raw node, for formats in which a value may have several types.
    [[nodiscard]] const nlohmann::json& node() const { return *node_; }
    [[nodiscard]] double number(double least, double most) const;
    [[nodiscard]] std::int64_t whole(std::int64_t least, std::int64_t most) const;
    [[nodiscard]] int integer(int least, int most) const { return static_cast<int>(whole(least, most)); }
    [[nodiscard]] std::uint64_t counter() const {
        return static_cast<std::uint64_t>(whole(0, limits::counter));
    }
    [[nodiscard]] bool truth() const;
    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] std::vector<JsonValue> items() const;
    // Reads a list of two items, such as [x, y].
    [[nodiscard]] std::pair<JsonValue, JsonValue> pair() const;
    [[nodiscard]] std::vector<std::pair<std::string_view, JsonValue>> members() const;

    template <class Enum, std::size_t Count>
    [[nodiscard]] Enum one_of(const Names<Enum, Count>& names) const {
        const std::string& name = text();
        return blamed([&] { return names.parse(name); });
    }

    // Runs `work`, and puts this value's place before any error from it.
    template <class Work>
    auto blamed(Work work) const {
        try {
            return work();
        } catch (const Error& error) {
            fail(error.what());
        }
    }

    [[noreturn]] void fail(std::string_view cause) const;
    void warn(std::string_view cause) const;

private:
    [[noreturn]] void fail_expecting(std::string_view expected) const;
    [[nodiscard]] std::string placed(std::string_view cause) const;

    const JsonDocument* document_;
    const nlohmann::json* node_;
};

// Hands out an object's members by name, in any letter case, and remembers which nobody asked for.
class JsonFields {
public:
    explicit JsonFields(JsonValue object);

    std::optional<JsonValue> take(std::string_view key);
    JsonValue need(std::string_view key);
    void warn_of_the_rest() const;

private:
    JsonValue object_;
    std::vector<std::pair<std::string_view, JsonValue>> rest_;
};

}  // namespace scree
