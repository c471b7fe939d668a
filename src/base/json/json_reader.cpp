#include "json_reader.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "file_limits.hpp"
#include "typing_slips.hpp"

namespace scree {
namespace {

using Json = nlohmann::json;

// Finds a value's place by searching for it, so that reading a sound file spends nothing on paths.
bool find_path(const Json& from, const Json* wanted, std::string& path) {
    if (&from == wanted) return true;
    if (!from.is_structured()) return false;
    std::size_t index = 0;
    for (auto child = from.begin(); child != from.end(); ++child, ++index) {
        if (!find_path(*child, wanted, path)) continue;
        path.insert(
            0, from.is_array() ? fmt::format("[{}]", index) : fmt::format(".{}", printable(child.key())));
        return true;
    }
    return false;
}

std::string with_place(const Json& root, const Json* node, std::string_view cause) {
    std::string path;
    find_path(root, node, path);
    if (path.starts_with('.')) path.erase(0, 1);
    return fmt::format("{}{}{}", path, path.empty() ? "" : ": ", cause);
}

// Builds the tree from the parser's events, so that the limits are counted while parsing.
class Builder {
public:
    Builder(Json& root, std::string_view text) : root_(root), text_(text) {}

    bool null() { return add(nullptr); }
    bool boolean(bool value) { return add(value); }
    bool number_integer(std::int64_t value) { return add(value); }
    bool number_unsigned(std::uint64_t value) { return add(value); }
    bool number_float(double value, const std::string& /*as_written*/) { return add(value); }
    bool string(std::string& value) { return add(value); }
    static bool binary(Json::binary_t& /*never_in_text*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(Json::value_t::object); }
    bool start_array(std::size_t /*size*/) { return open(Json::value_t::array); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool key(std::string& name) {
        if (code_points(name) > limits::name_length) {
            fail(
                fmt::format("the key {} is longer than {} characters", in_quotes(name), limits::name_length));
        }
        const auto [member, is_new] = open_.back()->get_ref<Json::object_t&>().try_emplace(name);
        if (!is_new) fail(fmt::format("the key {} is repeated", in_quotes(name)));
        last_ = &member->second;
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& error) {
        const std::string_view before = text_.substr(0, std::max<std::size_t>(position, 1) - 1);
        const std::string_view line = before.substr(before.find_last_of("\r\n") + 1);
        // The library's message is "[id] where - cause", or "[id] cause".
        std::string_view cause = error.what();
        cause.remove_prefix(cause.find("] ") + 2);
        if (cause.starts_with("parse error")) cause.remove_prefix(cause.find(" - ") + 3);
        cause = cause.substr(0, cause.find("; last read"));
        const std::size_t previous = before.find_last_not_of(" \t\r\n");
        const bool closes = before.size() < text_.size() && (text_[before.size()] | 0x20) == '}';
        if (closes && previous != std::string_view::npos && before[previous] == ',') {
            cause = "a comma must not come before a closing bracket";
        }
        const std::string_view onward = text_.substr(before.size() - line.size());
        const auto slip = typing_slip_at(onward.substr(0, onward.find_first_of("\r\n")), line.size());
        throw Error(fmt::format("line {}, column {}: not valid JSON: {}{}",
                                std::ranges::count(before, '\n') + 1, code_points(line) + 1,
                                shortened(cause, 160), slip ? "; " + *slip : ""));
    }

private:
    bool add(Json value) {
        if (++values_ > limits::json_values) fail(fmt::format("more than {} values", limits::json_values));
        if (!open_.empty() && open_.back()->is_array()) last_ = &open_.back()->emplace_back();
        *last_ = std::move(value);
        return true;
    }

    bool open(Json::value_t type) {
        if (open_.size() == limits::json_depth)
            fail(fmt::format("nested more than {} deep", limits::json_depth));
        add(type);
        open_.push_back(last_);
        return true;
    }

    bool close() {
        open_.pop_back();
        return true;
    }

    [[noreturn]] void fail(std::string_view cause) const {
        throw Error(with_place(root_, open_.back(), cause));
    }

    Json& root_;
    std::string_view text_;
    Json* last_ = &root_;
    std::vector<Json*> open_;
    std::size_t values_ = 0;
};

// On an error the library formats every control character since the last value, which for megabytes of blank
// lines takes seconds. Turning them into spaces avoids that, and keeps every position.
std::string with_blank_lines_as_spaces(std::string_view text) {
    std::string result(text);
    bool line_ended = false;
    for (char& letter : result) {
        const bool ends_line = letter == '\n' || letter == '\r';
        if (line_ended && (ends_line || letter == '\t')) letter = ' ';
        line_ended = ends_line || (line_ended && letter == ' ');
    }
    return result;
}

}  // namespace

bool may_be_json(std::string_view bytes) {
    const std::size_t first = bytes.find_first_not_of(" \t\r\n\xef\xbb\xbf");
    return first != std::string_view::npos && (bytes[first] == '{' || bytes[first] == '/');
}

JsonDocument::JsonDocument(std::string_view text, Warnings& warnings)
    : root_(std::make_unique<Json>()), warnings_(warnings) {
    // The parser takes a zero byte for the end of the text, and would ignore what follows it.
    if (text.find('\0') != std::string_view::npos) {
        throw Error(not_text);
    }
    Builder builder(*root_, text);
    Json::sax_parse(with_blank_lines_as_spaces(text), &builder, Json::input_format_t::json, /*strict=*/true,
                    /*ignore_comments=*/true);
}

JsonDocument::~JsonDocument() = default;

JsonValue JsonDocument::root() const {
    return {*this, *root_};
}

double JsonValue::number(double least, double most) const {
    if (!node_->is_number() || node_->get<double>() < least || node_->get<double>() > most) {
        fail_expecting(fmt::format("a number from {} to {}", least, most));
    }
    return node_->get<double>();
}

std::int64_t JsonValue::whole(std::int64_t least, std::int64_t most) const {
    // Every limit is below 2^53, so a double tells exactly whether a number is within it.
    const double value = node_->is_number() ? node_->get<double>() : std::nan("");
    if (value != std::floor(value) || value < static_cast<double>(least) ||
        value > static_cast<double>(most)) {
        fail_expecting(fmt::format("a whole number from {} to {}", least, most));
    }
    return static_cast<std::int64_t>(value);
}

bool JsonValue::truth() const {
    if (!node_->is_boolean()) fail_expecting("true or false");
    return node_->get<bool>();
}

const std::string& JsonValue::text() const {
    if (!node_->is_string()) fail_expecting("text in quotes");
    return node_->get_ref<const std::string&>();
}

std::vector<JsonValue> JsonValue::items() const {
    if (!node_->is_array()) fail_expecting("a list in [ ]");
    std::vector<JsonValue> result;
    result.reserve(node_->size());
    for (const Json& item : *node_) result.emplace_back(*document_, item);
    return result;
}

std::pair<JsonValue, JsonValue> JsonValue::pair() const {
    const auto both = items();
    if (both.size() != 2) fail("expected two numbers, [x, y]");
    return {both[0], both[1]};
}

std::vector<std::pair<std::string_view, JsonValue>> JsonValue::members() const {
    if (!node_->is_object()) fail_expecting("an object in { }");
    std::vector<std::pair<std::string_view, JsonValue>> result;
    result.reserve(node_->size());
    for (const auto& [key, value] : node_->get_ref<const Json::object_t&>()) {
        result.emplace_back(key, JsonValue(*document_, value));
    }
    return result;
}

void JsonValue::fail(std::string_view cause) const {
    throw Error(placed(cause));
}

void JsonValue::warn(std::string_view cause) const {
    if (!document_->warnings_.full()) document_->warnings_.add(placed(cause));
}

void JsonValue::fail_expecting(std::string_view expected) const {
    std::string found = node_->is_array() ? "a list" : "an object";
    if (node_->is_primitive()) found = node_->is_string() ? "the text " + in_quotes(text()) : node_->dump();
    fail(fmt::format("expected {}, found {}", expected, found));
}

std::string JsonValue::placed(std::string_view cause) const {
    return with_place(*document_->root_, node_, cause);
}

JsonFields::JsonFields(JsonValue object) : object_(object), rest_(object.members()) {}

std::optional<JsonValue> JsonFields::take(std::string_view key) {
    const auto matches = [&](const auto& member) {
        return member.first.size() == key.size() && folded(member.first) == folded(key);
    };
    const auto found = std::ranges::find_if(rest_, matches);
    if (found == rest_.end()) return std::nullopt;
    const JsonValue value = found->second;
    if (std::erase_if(rest_, matches) > 1)
        object_.fail(fmt::format("the key {} is repeated", in_quotes(key)));
    return value;
}

JsonValue JsonFields::need(std::string_view key) {
    const auto value = take(key);
    if (!value) object_.fail(fmt::format("the key {} is missing", in_quotes(key)));
    return *value;
}

void JsonFields::warn_of_the_rest() const {
    // Warnings past the limit would not be shown.
    for (std::size_t i = 0; i < std::min(rest_.size(), limits::warnings); ++i) {
        object_.warn(fmt::format("unknown key {} ignored", in_quotes(rest_[i].first)));
    }
}

}  // namespace scree
