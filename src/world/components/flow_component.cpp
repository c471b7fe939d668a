#include "flow_component.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstring>

#include "json/json_writer.hpp"

namespace scree {
namespace {

static_assert(sizeof(FlowComponent::Entry) == 36, "an entry has no padding");

std::string_view bytes_of(const std::vector<FlowComponent::Entry>& entries) {
    return {reinterpret_cast<const char*>(entries.data()), entries.size() * sizeof(FlowComponent::Entry)};
}

std::vector<FlowComponent::Entry> read_entries(JsonValue object, Size cells, const Unpack& unpack) {
    JsonFields flow(object);
    // Past an open edge, one more ring of blocks has a flow.
    const Rect blocks = blocks_of(Rect::of(cells)).grown(1);
    std::vector<FlowComponent::Entry> entries(
        static_cast<std::size_t>(flow.need("blocks").whole(1, blocks.size().area())));
    const JsonValue packed = flow.need("bytes");
    const std::vector<std::uint8_t> bytes = unpack(packed, std::ssize(bytes_of(entries)));
    std::memcpy(static_cast<void*>(entries.data()), bytes.data(), bytes.size());
    flow.warn_of_the_rest();
    const auto is_within = [](float number, float bound) { return std::abs(number) <= bound; };
    for (const FlowComponent::Entry& entry : entries) {
        if (!blocks.contains(Point{entry.x, entry.y}) ||
            !std::ranges::equal(entry.numbers, flow_bounds, is_within))
            packed.fail("the flow is damaged");
    }
    return entries;
}

FlowComponent::Stored read_stored(JsonValue object, Size cells) {
    JsonFields fields(object);
    const auto [x, y] = fields.need("at").pair();
    FlowComponent::Stored stored{{x.integer(0, cells.width - 1), y.integer(0, cells.height - 1)},
                                 fields.need("material").text(),
                                 fields.need("of").text(),
                                 fields.need("cells").integer(-limits::world_cells, limits::world_cells)};
    fields.warn_of_the_rest();
    return stored;
}

}  // namespace

FlowComponent::Value FlowComponent::copy(const World& world, Rect area) {
    if (area != Rect::of(world.size())) return {};
    const Flow& flow = world.flow;
    Value value;
    flow.used.for_each([&](int block) {
        const Point place = flow.layout.place(block);
        const Entry blank{static_cast<std::int16_t>(place.x), static_cast<std::int16_t>(place.y), {}, {}};
        Entry entry = blank;
        // Adding zero turns -0 into 0, so that equal flows have equal bytes.
        for (std::size_t plane = 0; plane < flow_plane_count; ++plane)
            entry.numbers[plane] = flow.plane(plane)[block] + 0.F;
        entry.marks = flow.marks[block];
        if (entry != blank) value.entries.push_back(entry);
    });
    if (!value.entries.empty()) value.world = world.size();
    for (const auto& [at, liquid, cells] : flow.store)
        value.store.push_back(
            {at, world.materials()[liquid.id].name, world.materials()[liquid.of].name, cells});
    return value;
}

void FlowComponent::paste(const Value& value, World& world, const Placement& placement) {
    Flow& flow = world.flow;
    const MaterialTable& materials = world.materials();
    std::erase_if(flow.store, [&](const StoredLiquid& each) { return placement.cleared.contains(each.at); });
    for (const Stored& each : value.store) {
        const Point at = each.at + placement.corner;
        if (!world.size().contains(at) || !materials.find(each.material) || !materials.find(each.of) ||
            flow.store.size() >= most_stores)
            continue;
        flow.store.push_back({at, {materials.id_of(each.material), materials.id_of(each.of)}, each.cells});
        world.present.insert(flow.store.back().liquid.id);
        world.present.insert(flow.store.back().liquid.of);
    }
    if (value.world != world.size() || placement.corner != Point{} || !world.settings().flow) return;
    flow.stop();
    for (const Entry& entry : value.entries) {
        const int block = flow.layout.index({entry.x, entry.y});
        // Among planets no liquid flows in bulk, but vessels still swell.
        for (std::size_t plane = world.has_flow() ? 0 : std::size_t{FlowSwell}; plane < flow_plane_count;
             ++plane)
            flow.plane(plane)[block] = entry.numbers[plane];
        if (world.has_flow()) flow.marks[block] = entry.marks;
        flow.used.insert(block);
    }
}

FlowComponent::Value FlowComponent::turned(const Value& value, const CellMap& place) {
    Value made{{}, {}, value.store};
    for (Stored& each : made.store) each.at = place(each.at);
    return made;
}

void FlowComponent::hash(const World& world, const AddToHash& add) {
    const Value value = copy(world, Rect::of(world.size()));
    if (world.settings().flow) {
        add("flow");
        add(bytes_of(value.entries));
    }
    for (const auto& [at, material, of, cells] : value.store)
        add(fmt::format("store {} {} {}\n{}\n{}", at.x, at.y, cells, material, of));
}

FlowComponent::Value FlowComponent::read(JsonFields& fields, Size cells, const Unpack& unpack) {
    Value value;
    if (const auto flow = fields.take("flow")) value = {cells, read_entries(*flow, cells, unpack), {}};
    const auto store = fields.take("store");
    for (const JsonValue item : store ? store->items() : std::vector<JsonValue>()) {
        if (value.store.size() == most_stores)
            store->fail(fmt::format("there may be {} of these at most", most_stores));
        value.store.push_back(read_stored(item, cells));
    }
    return value;
}

void FlowComponent::write(const Value& value, JsonOut& out, const Pack& pack) {
    if (const std::string_view bytes = bytes_of(value.entries); !bytes.empty())
        out["flow"] = {{"blocks", value.entries.size()}, {"bytes", pack({bytes.begin(), bytes.end()})}};
    for (const auto& [at, material, of, cells] : value.store)
        out["store"].push_back({{"at", {at.x, at.y}}, {"material", material}, {"of", of}, {"cells", cells}});
}

}  // namespace scree
