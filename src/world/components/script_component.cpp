#include "script_component.hpp"

#include <utf8.h>

#include "json/json_writer.hpp"
#include "text.hpp"

namespace scree {

std::string tidy_source(std::string_view text) {
    if (text.size() > limits::script_bytes)
        throw Error(fmt::format("a script is {} KiB at most", limits::script_bytes >> 10U));
    if (!utf8::is_valid(text.begin(), text.end()) || text.find('\0') != std::string_view::npos)
        throw Error("a script must be text, saved as UTF-8");
    if (utf8::starts_with_bom(text.begin(), text.end())) text.remove_prefix(3);
    return with_line_feeds(text.substr(0, text.find_last_not_of(" \t\r\n") + 1));
}

std::string read_source(JsonValue value) {
    std::string text;
    for (const JsonValue line : value.node().is_array() ? value.items() : std::vector{value})
        text += line.text() + '\n';
    if (!text.empty()) text.pop_back();
    return value.blamed([&] { return tidy_source(text); });
}

JsonOut write_source(std::string_view source) {
    return lines_of(source);
}

void ScriptComponent::hash(const World& world, const AddToHash& add) {
    JsonOut out;
    write(world.script, out, {});
    if (!out.empty()) add(out.dump());
    if (world.script.exists()) add(world.script.source.view());
}

ScriptComponent::Value ScriptComponent::read(JsonFields& fields, Size /*cells*/, const Unpack& /*unpack*/) {
    ScriptState script;
    const auto object = fields.take("script");
    if (!object) return script;
    JsonFields keys(*object);
    if (const auto data = keys.take("state")) {
        if (data->text().size() > limits::script_state) data->fail("this is more than a script may keep");
        script.data = SharedText(data->text());
    }
    if (const auto off = keys.take("off")) script.is_on = !off->truth();
    if (const auto run = keys.take("run")) script.has_run = run->truth();
    if (const auto started = keys.take("started")) script.has_started = started->truth();
    if (const auto error = keys.take("error")) script.error = error->text();
    if (const auto outcome = keys.take("outcome")) script.outcome = outcome->one_of(outcome_names);
    if (const auto verdict = keys.take("verdict")) script.verdict = verdict->text();
    constexpr auto most = static_cast<std::int64_t>(limits::counter);
    if (const auto score = keys.take("score")) script.score = score->whole(-most, most);
    if (const auto down = keys.take("keys")) script.keys = down->counter();
    if (const auto spent = keys.take("spent")) script.spent = spent->whole(0, most);
    const auto pressed = keys.take("pressed");
    for (const JsonValue name : pressed ? pressed->items() : std::vector<JsonValue>()) {
        if (script.pressed.size() < limits::widgets) script.pressed.push_back(name.text());
    }
    keys.warn_of_the_rest();
    return script;
}

void ScriptComponent::write(const Value& value, JsonOut& out, const Pack& /*pack*/) {
    JsonOut keys;
    if (!value.data.view().empty()) keys["state"] = value.data.view();
    if (!value.is_on) keys["off"] = true;
    if (value.has_run) keys["run"] = true;
    if (value.has_started) keys["started"] = true;
    if (!value.error.empty()) keys["error"] = value.error;
    if (value.outcome != Outcome::None) keys["outcome"] = outcome_names.of(value.outcome);
    if (!value.verdict.empty()) keys["verdict"] = value.verdict;
    if (value.score) keys["score"] = *value.score;
    if (value.keys != 0) keys["keys"] = value.keys;
    if (value.spent != 0) keys["spent"] = value.spent;
    if (!value.pressed.empty()) keys["pressed"] = value.pressed;
    if (!keys.empty()) out["script"] = std::move(keys);
}

}  // namespace scree
