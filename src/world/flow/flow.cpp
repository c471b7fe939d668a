#include "flow.hpp"

namespace scree {

Flow::Flow(Size world)
    : layout(world), marks(layout.count), used(layout), planes_(offset_of(flow_plane_count)) {}

Vec Flow::velocity_at(Point cell) const {
    const auto along = [&](std::size_t axis, int place) {
        const float* const face = plane(axis) + block_at(cell);
        return face[0] +
               (static_cast<float>(place & 3) + 0.5F) / block_side * (face[layout.step(axis)] - face[0]);
    };
    return {along(0, cell.x), along(1, cell.y)};
}

void Flow::rewrite_marks(BlockRun run, FlowMarks kept, FlowMarks added) {
    for (FlowMarks& each : std::span(&marks[run.first], &marks[run.last])) {
        const std::uint32_t bits = (each.word() & kept.word()) | added.word();
        std::memcpy(static_cast<void*>(&each), &bits, sizeof(bits));
    }
}

void Flow::steer(Point cell, Vec velocity, float share) {
    const int block = block_at(cell);
    for (const auto& [face, speed] :
         {std::pair{plane(FlowLeft) + block, velocity.x}, {plane(FlowTop) + block, velocity.y}})
        *face = std::clamp(*face + share * (speed - *face), -fastest_flow, fastest_flow);
    if (!marks[block].has(FlowMarks::Awake)) mark(block, FlowMarks::Awake);
}

void add_to_store(std::vector<StoredLiquid>& store, const StoredLiquid& more) {
    const auto same = std::ranges::find_if(
        store, [&](const StoredLiquid& each) { return each.at == more.at && each.liquid == more.liquid; });
    if (same == store.end()) return store.push_back(more);
    if ((same->cells += more.cells) == 0) store.erase(same);
}

void Flow::forget(int block) {
    for (std::size_t which = 0; which < FlowSwell; ++which) plane(which)[block] = 0;
    marks[block] = {};
    if (plane(FlowSwell)[block] == 0) used.erase(block);
}

void Flow::unsettle() {
    used.for_each([&](int block) {
        if (marks[block].has(FlowMarks::Trapped)) marks[block].set(FlowMarks::Awake);
        marks[block].calm = 0;
    });
}

void Flow::stop() {
    used.for_each([&](int block) {
        plane(FlowSwell)[block] = 0;
        forget(block);
    });
}

}  // namespace scree
