#pragma once

#include <array>
#include <chrono>
#include <memory>
#include <optional>
#include <string_view>

#include "air/air_pass.hpp"
#include "bodies/body_pass.hpp"
#include "circuits/circuit_pass.hpp"
#include "heat/heat_pass.hpp"
#include "motion/motion_pass.hpp"
#include "pressure/pressure_pass.hpp"
#include "reactions/reaction_pass.hpp"
#include "rules/rule_pass.hpp"
#include "scree/settings.hpp"
#include "thread_pool.hpp"
#include "world.hpp"

namespace scree {

// These are in the order in which they run.
enum class Pass : std::uint8_t { Air, Bodies, Motion, Liquids, Heat, Reactions, Rules, Circuits };
inline constexpr std::array<std::string_view, 8> pass_names{"air",  "bodies",    "motion", "liquids",
                                                            "heat", "reactions", "rules",  "circuits"};
using PassTimes = std::array<std::chrono::steady_clock::duration, pass_names.size()>;

// Steps worlds. It holds threads and scratch memory, and nothing that decides a result.
class Engine {
public:
    void tune(const Tuning& tuning);
    void step(World& world);
    // Idle between ticks.
    [[nodiscard]] ThreadPool& threads() { return *pool_; }
    // Gives the time that each pass has taken since the last call.
    PassTimes take_times() { return std::exchange(times_, {}); }

private:
    struct Passes {
        explicit Passes(Size world)
            : size(world),
              air(world),
              bodies(world),
              motion(world),
              reactions(world),
              rules(world),
              circuits(world) {}

        Size size;
        AirPass air;
        BodyPass bodies;
        MotionPass motion;
        PressurePass pressure;
        HeatPass heat;
        ReactionPass reactions;
        RulePass rules;
        CircuitPass circuits;
    };

    Tuning tuning_;
    PassTimes times_{};
    std::unique_ptr<ThreadPool> pool_ = std::make_unique<ThreadPool>(1);
    std::optional<Passes> passes_;
};

}  // namespace scree
