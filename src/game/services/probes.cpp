#include "probes.hpp"

#include "tools/joining.hpp"

namespace scree {

void Probes::pin_or_remove(Point cell, int slack, bool only_remove, const Sandbox& sandbox) {
    const World& world = sandbox.world();
    const bool missed = world.size().contains(cell) && world.material_at(cell) == empty_id;
    const Point target = missed ? terminal_near(cell, world) : cell;
    const auto is_near = [&](const Probe& probe) {
        return probe.at == target || Rect::of(cell).grown(slack).contains(probe.at);
    };
    if (std::erase_if(probes_, is_near) > 0 || only_remove) return;
    if (probes_.size() == most) probes_.erase(probes_.begin());
    probes_.push_back({target});
    sample(sandbox);
}

void Probes::sample(const Sandbox& sandbox) {
    const std::uint64_t tick = sandbox.tick();
    std::erase_if(probes_, [&](const Probe& probe) { return !sandbox.size().contains(probe.at); });
    for (auto& [at, samples, material] : probes_) {
        material = sandbox.material_at(at).name;
        while (!samples.empty() && samples.back().tick >= tick) samples.pop_back();
        samples.push_back(
            {tick, sandbox.temperature_at(at), sandbox.pressure_at(at), sandbox.is_charged(at)});
        while (samples.front().tick + span < tick) samples.pop_front();
    }
}

}  // namespace scree
