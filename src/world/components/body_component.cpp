#include "body_component.hpp"

#include "bodies/body_json.hpp"
#include "bodies/transfer.hpp"
#include "json/json_writer.hpp"

namespace scree {

BodySet BodyComponent::copy(const World& world, Rect area) {
    return bodies_within(world, area);
}

void BodyComponent::paste(const BodySet& value, World& world, const Placement& placement) {
    put_bodies(value, world, placement.corner, placement.arrived);
}

BodySet BodyComponent::turned(const BodySet& value, const CellMap& place) {
    return scree::turned(value, place);
}

BodySet BodyComponent::halved(const BodySet& value, const CellTest& is_kept) {
    return scree::halved(value, is_kept);
}

void BodyComponent::hash(const World& world, const AddToHash& add) {
    if (world.settings().collapse) add("collapse");
    if (world.settings().debris) add("debris");
    const BodySet all = copy(world, Rect::of(world.size()));
    if (!all.bodies.empty()) add(text_of(all));
}

std::size_t BodyComponent::bytes(const BodySet& value) {
    return value.cells() * sizeof(Member) + value.bodies.size() * sizeof(Body) +
           value.joints.size() * sizeof(Joint);
}

BodySet BodyComponent::read(JsonFields& fields, Size cells, const Unpack& unpack) {
    const auto bodies = fields.take("bodies");
    return bodies ? read_bodies(*bodies, cells, unpack) : BodySet{};
}

void BodyComponent::write(const BodySet& value, JsonOut& out, const Pack& pack) {
    if (!value.bodies.empty()) out["bodies"] = write_bodies(value, pack);
}

void BodyComponent::abridge(BodySet& value) {
    for (Body& body : value.bodies) {
        body.contacts.clear();
        body.immersion.reset();
        body.wake();
    }
}

}  // namespace scree
