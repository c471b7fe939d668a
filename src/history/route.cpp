#include "route.hpp"

#include "engine.hpp"

namespace scree {

Route Route::through(const Timeline::Entry& entry, std::size_t commands, std::uint64_t tick) {
    const auto first = entry.commands.begin();
    return {entry.keyframe,
            entry.era,
            {first, first + static_cast<std::ptrdiff_t>(commands)},
            {entry.revision + commands, tick}};
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): a job outlives its caller's arguments.
Job play_route(Route route, Tuning tuning, std::shared_ptr<Arrival> arrival) {
    constexpr double rebuilding = 3;  // Rebuilding a keyframe takes about as long as this many ticks.
    // Making a step costs almost as much as the tick. So many last for two seconds under a held key.
    constexpr std::uint64_t most_steps = 60;
    const std::uint64_t first = route.keyframe.counters.tick;
    const double whole = rebuilding + static_cast<double>(route.end.tick - first);
    for (Job rebuild = route.keyframe.rebuild_into(arrival->world); rebuild.resume();)
        co_yield rebuild.progress() * rebuilding / whole;

    Sandbox sandbox(World({1, 1}, route.keyframe.materials, {}));
    sandbox.restore(std::move(*arrival->world), route.era->script_after(first));
    if (route.end.tick > first) sandbox.tune(tuning);
    std::optional<ReverseStepMaker> maker;
    std::deque<ReverseStep> steps;
    std::size_t bytes = 0;
    for (auto edit = route.edits.begin();;) {
        for (; edit != route.edits.end() && edit->tick <= sandbox.tick(); ++edit)
            sandbox.apply(edit->command);
        if (!route.revisions.empty() && route.end.tick - sandbox.tick() <= most_steps) {
            const StateId state{route.revisions[static_cast<std::size_t>(sandbox.tick() - first)],
                                sandbox.tick()};
            if (auto step = maker ? maker->after_a_tick(sandbox.world(), state) : std::nullopt) {
                bytes += steps.emplace_back(std::move(*step)).bytes();
            } else {
                maker.emplace(sandbox.world(), state);
            }
            // The other half of the memory is for the steps that the player is taking meanwhile.
            for (; bytes > ReverseSteps::most_bytes / 2; steps.pop_front()) bytes -= steps.front().bytes();
        }
        if (sandbox.tick() == route.end.tick) break;
        const double share = (rebuilding + static_cast<double>(sandbox.tick() - first)) / whole;
        sandbox.engine().begin_tick(sandbox.world());
        while (sandbox.engine().run_pass(sandbox.world())) co_yield share;
        sandbox.end_tick();
    }
    // The maker has taken the marks of what has changed, and a keyframe of this world will need them.
    sandbox.world().activity.wake_motion(Rect::of(sandbox.size()));
    arrival->world = std::move(sandbox.world());
    arrival->state = route.end;
    std::ranges::move(steps, std::back_inserter(arrival->steps));
}

}  // namespace scree
