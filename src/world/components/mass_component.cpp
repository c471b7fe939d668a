#include "mass_component.hpp"

#include <fmt/core.h>

#include "json/json_writer.hpp"
#include "json/point_json.hpp"

namespace scree {

MassComponent::Value MassComponent::copy(const World& world, Rect area) {
    Value masses;
    for (const PointMass& mass : world.masses) {
        if (area.contains(mass.at)) masses.push_back({mass.at - area.first(), mass.cells});
    }
    return masses;
}

void MassComponent::paste(const Value& value, World& world, const Placement& placement) {
    std::erase_if(world.masses, [&](const PointMass& mass) { return placement.cleared.contains(mass.at); });
    for (const PointMass& mass : value) add_mass(world, {mass.at + placement.corner, mass.cells});
}

MassComponent::Value MassComponent::turned(const Value& value, const CellMap& place) {
    Value masses = value;
    for (PointMass& mass : masses) mass.at = place(mass.at);
    return masses;
}

MassComponent::Value MassComponent::halved(const Value& value, const CellTest& /*is_kept*/) {
    Value masses = value;
    for (PointMass& mass : masses) mass = {{mass.at.x / 2, mass.at.y / 2}, mass.cells / 4};
    return masses;
}

void MassComponent::hash(const World& world, const AddToHash& add) {
    if (world.has_field()) add(fmt::format("attraction {}", world.settings().attraction));
    for (const PointMass& mass : world.masses)
        add(fmt::format("mass {} {} {}", mass.at.x, mass.at.y, mass.cells));
}

MassComponent::Value MassComponent::read(JsonFields& fields, Size /*cells*/, const Unpack& /*unpack*/) {
    const auto list = fields.take("masses");
    Value masses;
    for (const JsonValue item : list ? list->items() : std::vector<JsonValue>()) {
        if (masses.size() == limits::masses)
            item.fail(fmt::format("a world holds {} unseen masses at most", limits::masses));
        JsonFields keys(item);
        masses.push_back(
            {read_point(keys.need("at")), keys.need("mass").number(limits::mass.least, limits::mass.most)});
        keys.warn_of_the_rest();
    }
    return masses;
}

void MassComponent::write(const Value& value, JsonOut& out, const Pack& /*pack*/) {
    for (const PointMass& mass : value)
        out["masses"].push_back({{"at", write_point(mass.at)}, {"mass", mass.cells}});
}

}  // namespace scree
