#include "bench_waits.hpp"

#include <fmt/core.h>

#include <random>
#include <thread>

#include "game.hpp"
#include "stopwatch.hpp"
#include "tick_clock.hpp"

namespace scree {
namespace {

// Runs the game's frames as the window does, without the window.
class UnseenWindow {
public:
    UnseenWindow(Loaded scene, const BenchOptions& options)
        : game(
              {.materials = options.loading.materials, .tuning = {.threads = 2}, .patience = window_patience},
              OpenedFile{{}, std::move(scene)}) {
        game.preferences.when_slow = WhenSlow::Nothing;
        game.dialogs.close();
    }

    // Makes the request, and runs frames until it has been carried out. Returns the longest of them.
    double carry_out(const std::function<void()>& request) {
        double longest = 0;
        for (bool first = true; first || is_working(); first = false) {
            std::this_thread::sleep_until(next_frame_);
            const auto start = Deadline::clock::now();
            next_frame_ = start + std::chrono::ceil<std::chrono::nanoseconds>(TickClock::Ticks{1});
            if (first) asked_ = start;
            game.begin_frame();
            if (first) game.request(request);
            answered_ = Deadline::clock::now();
            draw();
            longest = std::max(longest, milliseconds_between(start, Deadline::clock::now()));
        }
        return longest;
    }
    // Gives the time from the last request to its being done, before that was drawn.
    [[nodiscard]] double latency() const { return milliseconds_between(asked_, answered_); }

    Game game;

private:
    static double milliseconds_between(Deadline from, Deadline to) { return Milliseconds(to - from).count(); }
    [[nodiscard]] bool is_working() const { return game.world.is_seeking() || game.tasks.is_busy(); }
    void draw() {
        if (!painter_ || !painter_->suits(game.world.cells(), {}))
            painter_.emplace(game.world.cells(), Look{});
        game.world.repaint(*painter_);
    }

    std::optional<Painter> painter_;
    Deadline next_frame_;
    Deadline asked_;
    Deadline answered_;
};

}  // namespace

Waits time_waits(Loaded scene, const BenchOptions& options) {
    constexpr std::uint64_t most_steps = 150;  // So many pass a keyframe.
    UnseenWindow window(std::move(scene), options);
    Game& game = window.game;
    LiveWorld& world = game.world;
    const std::uint64_t start = world.tick();
    while (world.tick() < start + options.ticks) world.step_at_once();
    const auto nothing = [] {};
    window.carry_out(nothing);

    Waits waits;
    const std::uint64_t steps = std::min(most_steps, options.ticks - 1);
    for (std::uint64_t step = 0; step <= steps; ++step) {
        waits.seek_frame =
            std::max(waits.seek_frame, window.carry_out([&] { world.seek(world.tick() - 1); }));
        if (step == 0) {
            waits.first_step_back = window.latency();
        } else {
            waits.mean_step_back += window.latency() / static_cast<double>(steps);
            waits.worst_step_back = std::max(waits.worst_step_back, window.latency());
        }
        window.carry_out(nothing);  // A key that is held repeats 30 times a second.
    }
    waits.seek_frame =
        std::max(waits.seek_frame, window.carry_out([&] { world.seek(start + options.ticks - 1); }));
    world.edit("Paint", Paint{Disc{{0, 0}}, {.material = "sand"}});
    waits.undo_frame = window.carry_out([&] { world.undo(); });

    const std::filesystem::path file = std::filesystem::temp_directory_path() /
                                       fmt::format("scree-bench-{:08x}.scree", std::random_device{}());
    waits.save_frame = window.carry_out([&] {
        game.files.choose_file_to_save();
        game.files.use_chosen(file);
    });
    if (const auto* chooser = std::get_if<FileChooser>(&game.dialogs.current()))
        throw Error(chooser->problem);
    waits.load_frame = window.carry_out([&] { game.files.open(file); });
    std::filesystem::remove(file);
    return waits;
}

}  // namespace scree
