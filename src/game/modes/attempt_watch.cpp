#include "attempt_watch.hpp"

#include <cmath>

#include "world.hpp"

namespace scree {

bool AttemptWatch::has_stirred(const Sandbox& sandbox) {
    constexpr double most_samples = 65'536;
    constexpr int stray_cells = 3;
    // Heat and pressure build up unseen. Between two looks, a change of less than these is no change.
    constexpr double slight_warming = 1;  // degrees
    constexpr double slight_pressure = 0.05;
    const World& world = sandbox.world();
    const auto stride =
        static_cast<int>(std::ceil(std::sqrt(static_cast<double>(world.size().area()) / most_samples)));
    std::vector<Sample> fresh;
    fresh.reserve(samples_.size());
    int changed = 0;
    for (Point at; at.y < world.size().height; at.y += stride) {
        for (at.x = 0; at.x < world.size().width; at.x += stride) {
            const MaterialId material = world.material_at(at);
            const Sample now{material, sandbox.is_charged(at),
                             material == empty_id ? 0 : sandbox.temperature_at(at), sandbox.pressure_at(at)};
            const Sample before = fresh.size() < samples_.size() ? samples_[fresh.size()] : Sample{};
            if (now.material != before.material || now.is_live != before.is_live ||
                std::abs(now.celsius - before.celsius) > slight_warming ||
                std::abs(now.pressure - before.pressure) > slight_pressure)
                ++changed;
            fresh.push_back(now);
        }
    }
    samples_ = std::move(fresh);
    return changed > stray_cells;
}

void AttemptWatch::follow(const Puzzle& puzzle, const Sandbox& sandbox) {
    // The looks are a prime number of ticks apart, so that a clock does not seem to stand still.
    constexpr std::uint64_t between_looks = 31;
    constexpr std::uint64_t rest = std::uint64_t{3} * tick_rate;
    constexpr std::uint64_t patience = std::uint64_t{20} * tick_rate;
    if (sandbox.tick() % between_looks != 0) return;
    std::int64_t shortfall = 0;
    bool must_wait = !sandbox.pending().empty();
    for (const Puzzle::Goal& goal : puzzle.goals) {
        const int cells = cells_counted(goal, sandbox.world());
        shortfall += std::max({goal.least - cells, cells - goal.most, 0});
        must_wait = must_wait || sandbox.tick() < goal.after;
    }
    const bool is_nearer = shortfall < least_shortfall_;
    least_shortfall_ = std::min(least_shortfall_, shortfall);
    still_ticks_ = has_stirred(sandbox) || is_nearer ? 0 : still_ticks_ + between_looks;
    fruitless_ticks_ = is_nearer ? 0 : fruitless_ticks_ + between_looks;
    // A verdict stands until the goals come nearer, so that one late drip does not make it blink.
    if (is_nearer || shortfall == 0) {
        verdict_ = Verdict::Open;
    } else if (still_ticks_ >= rest && sandbox.pending().empty()) {
        verdict_ = Verdict::AtRest;
    } else if (verdict_ == Verdict::Open && fruitless_ticks_ >= patience && !must_wait) {
        verdict_ = Verdict::NoNearer;
    }
}

}  // namespace scree
