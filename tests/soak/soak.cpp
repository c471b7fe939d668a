// Plays at random with the whole catalogue and every system, and fails if memory grows: scree_soak [MINUTES].
#include <fmt/core.h>
#include <malloc.h>

#include <algorithm>
#include <chrono>
#include <fstream>

#include "history.hpp"
#include "painter.hpp"
#include "save/save_file.hpp"
#include "worlds.hpp"

namespace scree::test {
namespace {

// In MiB.
struct Memory {
    double allocated = 0;
    double resident = 0;
};

Memory memory_now() {
    constexpr double mebibyte = 1 << 20;
    const auto heap = mallinfo2();
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return {static_cast<double>(heap.uordblks + heap.hblkhd) / mebibyte, pages * 4096 / mebibyte};
}

// One history for the whole run, so that whatever it or its sandbox hoards will show.
class Player {
public:
    Player() { history_.sandbox_to_draw().tune({.threads = 2}); }

    void play_a_round() {
        const Sandbox& sandbox = history_.sandbox();
        switch (random_.between(0, 99)) {
            case 0: history_.undo(); break;
            case 1: history_.redo(); break;
            case 2: history_.seek(sandbox.tick() - std::min<std::uint64_t>(sandbox.tick(), 200)); break;
            case 3: save_and_load(); break;
            case 4: edit(Resize{{random_.between(100, 400), random_.between(60, 240)}, {}}); break;
            case 5: edit(SettingsChange{.edges = static_cast<Edges>(random_.between(0, 1))}); break;
            case 6: edit(any_law()); break;
            case 7: edit(any_script()); break;
            case 8:
            case 9:
            case 10:
            case 11:
            case 12: edit(any_life_or_linkage()); break;
            default:
                edit(random_.between(0, 2) == 0 ? random_.edit(sandbox) : random_.lively_command(sandbox));
        }
        for (int count = random_.between(1, 20); count > 0; --count, ++ticks) history_.step();
        history_.take_notices();
        if (!painter_ || !painter_->suits(sandbox.world(), {})) painter_.emplace(sandbox.world(), Look{});
        painter_->catch_up(history_.sandbox_to_draw().world(), history_.sandbox_to_draw().threads());
    }

    std::uint64_t commands = 0;
    std::uint64_t ticks = 0;

private:
    bool one_in(int chances) { return random_.between(1, chances) == 1; }

    Command any_law() {
        return SettingsChange{.flow = !one_in(5),
                              .debris = !one_in(5),
                              .sky = static_cast<Sky>(random_.between(0, 4)),
                              .attraction = one_in(4) ? 1 : 0};
    }

    Command any_script() {
        constexpr const char* rain = R"(function on_tick(tick)
            state[tick % 50] = world.count("water")
            world.run { shape = "disc", at = { math.random(world.width), 2 }, radius = 1, material = "water" }
        end)";
        return Script{.source = one_in(2) ? rain : "", .restart = true};
    }

    Command any_life_or_linkage() {
        constexpr std::array kinds{"person", "player", "rabbit", "fox", "cat", "cow", "chicken"};
        const Size size = history_.sandbox().size();
        const auto inside = [&] {
            return Point{random_.between(0, size.width - 1), random_.between(0, size.height - 1)};
        };
        switch (random_.between(0, 4)) {
            case 0:
                return Input{.move = random_.between(-2, 2) / 2.0,
                             .jump = one_in(2),
                             .aim = inside(),
                             .use = one_in(2),
                             .gear = static_cast<Gear>(random_.between(0, 3))};
            case 1: return Join{static_cast<JointKind>(random_.between(6, 9)), inside(), inside()};
            case 2: return Paint{Disc{inside()}, {.mass = random_.between(-1, 2) * 1000.0}};
            default:
                return Spawn{kinds.at(static_cast<std::size_t>(random_.between(0, kinds.size() - 1))),
                             inside()};
        }
    }

    void edit(const Command& command) {
        history_.edit("Edit", command);
        ++commands;
    }

    void save_and_load() {
        Sandbox again = load_bytes(write_save(history_.sandbox()), "save").sandbox;
        if (again.hash() != history_.sandbox().hash()) throw std::runtime_error("a save came back changed");
        if (random_.between(0, 19) == 0) history_.replace(std::move(again), "Open", 0);
    }

    Random random_{1};
    History history_{blank({320, 180}), std::size_t{32} << 20};  // a budget that is soon reached
    std::optional<Painter> painter_;
};

bool soak(std::chrono::duration<double> length) {
    constexpr std::size_t stretches = 12;
    Player player;
    std::vector<Memory> peaks(stretches);
    for (Memory& peak : peaks) {
        for (const auto end = std::chrono::steady_clock::now() + length / stretches;
             std::chrono::steady_clock::now() < end;) {
            player.play_a_round();
            const Memory now = memory_now();
            peak = {std::max(peak.allocated, now.allocated), std::max(peak.resident, now.resident)};
        }
        fmt::print(stderr, "{} commands, {} ticks; at most {:.1f} MiB allocated and {:.1f} resident\n",
                   player.commands, player.ticks, peak.allocated, peak.resident);
    }
    // Peaks come and go with the scene, so it takes the lowest of the last third against the highest of the
    // first.
    const auto grew = [&](double Memory::*kind) {
        return std::ranges::min(std::span(peaks).last(stretches / 3), {}, kind).*kind >
               1.05 * std::ranges::max(std::span(peaks).first(stretches / 3), {}, kind).*kind;
    };
    return !grew(&Memory::allocated) && !grew(&Memory::resident);
}

}  // namespace
}  // namespace scree::test

int main(int argc, char** argv) {
    try {
        const bool steady = scree::test::soak(std::chrono::minutes(argc > 1 ? std::stoi(argv[1]) : 60));
        fmt::print("{}\n", steady ? "Memory is steady." : "Memory has grown.");
        return steady ? 0 : 1;
    } catch (const std::exception& error) {
        fmt::print(stderr, "Failed: {}\n", error.what());
        return 1;
    }
}
