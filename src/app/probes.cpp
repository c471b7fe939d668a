#include "probes.hpp"

#include <limits>

#include "rect.hpp"
#include "world.hpp"

namespace scree {
namespace {

Point snapped(Point cell, const World& world) {
    if (!world.size().contains(cell) || world.material_at(cell) != empty_id) return cell;
    const Rect around = Rect::of(cell).grown(2).clipped(Rect::of(world.size()));
    Point nearest = cell;
    int least = std::numeric_limits<int>::max();
    for (Point at = around.first(); at.y < around.bottom; ++at.y) {
        for (at.x = around.left; at.x < around.right; ++at.x) {
            const Point way = at - cell;
            const int squared = way.x * way.x + way.y * way.y;
            if (squared >= least || world.materials().wiring().roles[world.material_at(at)] < Role::Gate)
                continue;
            least = squared;
            nearest = at;
        }
    }
    return nearest;
}

}  // namespace

void Probes::pin_or_remove(Point cell, int slack, bool only_remove, const Sandbox& sandbox) {
    const Point target = snapped(cell, sandbox.world());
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
    for (auto& [at, samples] : probes_) {
        while (!samples.empty() && samples.back().tick >= tick) samples.pop_back();
        samples.push_back(
            {tick, sandbox.temperature_at(at), sandbox.pressure_at(at), sandbox.is_charged(at)});
        while (samples.front().tick + span < tick) samples.pop_front();
    }
}

}  // namespace scree
