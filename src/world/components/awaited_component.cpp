#include "awaited_component.hpp"

#include "json/json_writer.hpp"

namespace scree {

AwaitedComponent::Value AwaitedComponent::copy(const World& world, Rect area) {
    Value names;
    if (area != Rect::of(world.size())) return names;
    for (const Entry entry : world.awaited) names.push_back(world.index()[entry].name);
    return names;
}

void AwaitedComponent::paste(const Value& value, World& world, const Placement& /*placement*/) {
    if (value.empty()) return;
    world.awaited.clear();
    for (const std::string& name : value) {
        if (const std::optional<Entry> entry = world.index().find(name)) world.awaited.push_back(*entry);
    }
}

void AwaitedComponent::hash(const World& world, const AddToHash& add) {
    for (const Entry entry : world.awaited) add("awaited " + world.index()[entry].name);
}

AwaitedComponent::Value AwaitedComponent::read(JsonFields& fields, Size /*cells*/, const Unpack& /*unpack*/) {
    const auto list = fields.take("awaited");
    Value names;
    for (const JsonValue name : list ? list->items() : std::vector<JsonValue>()) {
        if (names.size() == limits::materials) name.fail("there are too many materials");
        names.push_back(name.text());
    }
    return names;
}

void AwaitedComponent::write(const Value& value, JsonOut& out, const Pack& /*pack*/) {
    if (!value.empty()) out["awaited"] = value;
}

}  // namespace scree
