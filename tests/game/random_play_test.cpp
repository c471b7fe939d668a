// Plays the game at random, as the window drives it, and checks after every move that no edit can be lost.
// What counts as an edit is judged from the world itself, and from the files on disk.
#include <thread>

#include "actions/actions.hpp"
#include "disk.hpp"
#include "playing.hpp"
#include "save/save_file.hpp"
#include "testing.hpp"

namespace scree::test {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view small_puzzle = R"({"title": "Drop", "width": 40, "height": 30,
    "commands": [{"shape": "disc", "at": [20, 2], "radius": 2, "material": "sand"}],
    "puzzle": {"palette": [{"material": "wood", "cells": 200}], "areas": [{"from": [0, 8], "to": [39, 25]}],
        "goals": [{"text": "Never", "material": "gold", "from": [0, 0], "to": [1, 1]}],
        "solution": [{"shape": "disc", "at": [20, 15], "radius": 3, "material": "wood"}]}})";

constexpr std::array file_names{"a.scree", "b.scree", "c.json"};

// Whether the file has been written since the last call, which leaves it with an old date as a mark.
bool was_written(const fs::path& file) {
    static const fs::file_time_type mark =
        std::chrono::floor<std::chrono::hours>(fs::file_time_type::clock::now()) - std::chrono::hours(48);
    if (!fs::exists(file) || fs::last_write_time(file) == mark) return false;
    fs::last_write_time(file, mark);
    return true;
}

// All that a player could miss, in two parts that are undone apart. The author is left out: saving signs it.
struct Contents {
    struct Cells {
        std::uint64_t hash;
        Settings settings;
        std::vector<Sign> signs;
        std::size_t materials;

        friend bool operator==(const Cells&, const Cells&) = default;
    };

    explicit Contents(const Sandbox& sandbox)
        : cells{sandbox.hash(), sandbox.settings(), sandbox.signs(), sandbox.materials().size()},
          words(sandbox.about().title + '\n' + sandbox.about().description) {}

    friend bool operator==(const Contents&, const Contents&) = default;

    Cells cells;
    std::string words;
};

class RandomPlayer {
public:
    explicit RandomPlayer(std::uint64_t seed)
        : random_(seed), moves_between_undo_checks_(seed % 3 == 0 ? 1 : 12) {
        note_opening();
    }

    void play(int moves) {
        for (int move = 1; move <= moves; ++move) {
            make_a_move();
            CAPTURE(move, log_);
            check_the_star();
            check_the_autosave();
            // This check ends any gesture, so most seeds make it seldom.
            if (move % moves_between_undo_checks_ == 0) check_undo();
        }
    }

    int edits = 0;

private:
    // As they were before the first edit that has been neither saved, undone nor given up.
    struct Unedited {
        std::optional<Contents::Cells> cells;
        std::optional<std::string> words;
    };

    int pick(int count) { return random_.between(0, count - 1); }
    Point any_cell() {
        const Size size = game_.world.sandbox().size();
        return {random_.between(-2, size.width + 1), random_.between(-2, size.height + 1)};
    }
    [[nodiscard]] bool is_edited() const { return unedited_.cells || unedited_.words; }
    template <class Kind>
    bool shows() {
        return std::holds_alternative<Kind>(game_.dialogs.current());
    }

    // Anything but the passing of time, a jump through it, or another file.
    void watch(const std::string& name, const std::function<void()>& move) {
        log_ += name + ", ";
        const Contents before(game_.world.sandbox());
        const std::uint64_t document = game_.world.history().document();
        const bool was_building =
            game_.modes.as<PuzzleMode>() == nullptr || game_.modes.as<PuzzleMode>()->is_building();
        move();
        const Contents after(game_.world.sandbox());
        for (const char* file : file_names) {
            if (!was_written(home_ / file)) continue;
            forget_edits();
            on_disk_.insert_or_assign(document, load(home_ / file).sandbox);
        }
        if (game_.world.history().document() != document) return note_opening();
        if (!was_building) return forget_edits();  // A running puzzle goes back to its start.
        if (before.cells != after.cells) note_edit(unedited_.cells, before.cells);
        if (before.words != after.words && before.cells == after.cells)
            note_edit(unedited_.words, before.words);
    }

    template <class Part>
    void note_edit(std::optional<Part>& unedited, const Part& before) {
        if (game_.modes.as<HourglassMode>() != nullptr) return;
        if (!unedited) unedited = before;
        ++edits;
    }

    void forget_edits() { unedited_ = {}; }

    void note_opening() {
        forget_edits();
        if (!on_disk_.contains(game_.world.history().document()))
            on_disk_.emplace(game_.world.history().document(),
                             load_bytes(write_save(game_.world.sandbox()), "opened").sandbox);
    }

    void run(const std::string& name) {
        const Action& which = action(name);
        if (!which.is_possible(game_)) return;
        const bool jumps = name.starts_with("time.") && name != "time.return";
        // While a shape is about to land, Undo only gives that up.
        const bool takes_back = (name == "edit.undo" && !game_.editor.is_previewing()) ||
                                name == "edit.redo" || name == "file.revert";
        if (!jumps && !takes_back) return watch(name, [&] { which.run(game_); });
        log_ += name + ", ";
        which.run(game_);
        if (takes_back) forget_edits();
    }

    void run_one_of(std::initializer_list<const char*> names) {
        run(names.begin()[pick(static_cast<int>(names.size()))]);
    }

    void run_any_action() {
        const auto actions = all_actions();
        const Action& any = actions[static_cast<std::size_t>(pick(static_cast<int>(actions.size())))];
        // The Descent's seed comes from the clock, or by chance.
        if (any.menu() != "record" && any.menu() != "material" && !any.name.starts_with("play.descent"))
            run(any.name);
    }

    void tick(int ticks) {
        log_ += fmt::format("{} ticks, ", ticks);
        for (; ticks > 0; --ticks) {
            const Contents before(game_.world.sandbox());
            const std::uint64_t changes = game_.world.history().changes();
            game_.tick();
            if (game_.world.history().changes() != changes)
                note_edit(unedited_.cells, before.cells);  // a held tool
        }
    }

    void use_the_pointer() {
        if (game_.modes.as<HourglassMode>() != nullptr) return;
        if (!game_.editor.is_dragging())
            return watch("press", [&] { game_.editor.press(any_cell(), pick(6) == 0, false); });
        switch (pick(5)) {
            case 0: return watch("lose the focus", [&] { game_.editor.interrupt(); });
            case 1:
            case 2: return watch("release", [&] { game_.editor.release(); });
            default: return watch("move", [&] { game_.editor.move(any_cell(), pick(4) == 0); });
        }
    }

    void define_a_material() {
        const Material jelly{
            fmt::format("jelly {}", ++jellies_), "food", "Wobbles.", State::Solid, 1100, {0xffff00ff}};
        if (game_.modes.as<HourglassMode>() == nullptr)
            watch("define", [&] { game_.world.edit("Define a material", Define{{jelly}}); });
    }

    // Each of these must ask first if there are edits.
    void leave_the_world() {
        const bool must_ask = is_edited();
        watch("leave", [&] {
            switch (pick(8)) {
                case 0:
                    return game_.modes.as<HourglassMode>() != nullptr ? game_.mode().leave_scratch()
                                                                      : HourglassMode::start(game_, 10);
                case 1: return game_.files.open(home_.write("puzzle.json", small_puzzle));
                case 2: return game_.files.new_world({48, 32});
                case 3: return game_.clipboard.open_share_code(share_code(blank({30, 30})));
                default: return game_.files.open(any_file());
            }
        });
        CAPTURE(log_);
        if (must_ask) REQUIRE((shows<UnsavedQuestion>() || shows<Message>()));
    }

    fs::path any_file() { return home_ / file_names[static_cast<std::size_t>(pick(int{file_names.size()}))]; }

    // As the panels in ui/ do.
    void answer_the_dialog() {
        if (pick(6) == 0) return game_.dialogs.close();
        if (shows<UnsavedQuestion>()) return pick(2) == 0 ? game_.files.save() : game_.files.discard_edits();
        if (shows<ClimateForm>())
            return game_.world.adjust("Change the climate", SettingsChange{.ambient = pick(90)});
        if (const auto* form = std::get_if<PartForm>(&game_.dialogs.current()))
            return game_.world.adjust("Change a part",
                                      Paint{form->shape, {.over = form->material, .on = pick(2) == 0}});
        if (const auto* chooser = std::get_if<FileChooser>(&game_.dialogs.current());
            chooser != nullptr && chooser->mode() != FileChooser::Mode::Replay)
            return game_.files.use_chosen(any_file());
        if (const auto* form = std::get_if<SignForm>(&game_.dialogs.current()))
            game_.world.edit("Write a sign", Sign{form->sign.at, fmt::format("Sign {}", pick(100))});
        if (shows<ResizeForm>()) game_.world.edit("Resize", Resize{{30 + pick(30), 20 + pick(20)}});
        if (auto* form = std::get_if<AboutForm>(&game_.dialogs.current())) {
            form->about.title = fmt::format("Title {}", pick(100));
            form->about.author = pick(2) == 0 ? "Ann" : "";
            game_.documents.describe(form->about);
        }
        game_.dialogs.close();
    }

    void make_a_move() {
        constexpr std::size_t longest_log = 600;
        if (log_.size() > longest_log) log_.erase(0, log_.size() - longest_log);
        if (game_.dialogs.is_open() && pick(5) > 0) return watch("answer", [&] { answer_the_dialog(); });
        const int roll = pick(100);
        if (roll < 12 || game_.dialogs.is_open()) return tick(pick(8) == 0 ? 70 : 1 + pick(4));
        if (game_.modes.as<HourglassMode>() != nullptr && roll < 50)
            return watch("leave the glass", [&] { game_.mode().leave_scratch(); });
        if (game_.modes.as<PuzzleMode>() != nullptr && roll < 16)
            return watch("solution", [&] { game_.modes.as<PuzzleMode>()->build_anew(true); });
        if (game_.modes.as<PuzzleMode>() != nullptr && roll < 19)
            return watch("free play", [&] { game_.modes.as<PuzzleMode>()->leave(); });
        if (roll < 40) return use_the_pointer();
        if (roll < 51)
            return run_one_of({"gravity.left", "gravity.left", "gravity.flip", "gravity.stronger"});
        if (roll < 60) return run("file.save");
        if (roll < 68) return run_one_of({"edit.undo", "edit.undo", "edit.redo"});
        if (roll < 75)
            return run_one_of({"time.rewind", "time.step_back", "time.present", "time.pause", "time.step"});
        if (roll < 82)
            return run_one_of({"tool.brush", "tool.box", "tool.line", "tool.fill", "tool.select", "tool.grab",
                               "tool.sign", "edit.none", "edit.none"});
        if (roll < 90)
            return run_one_of({"file.about", "file.about", "world.climate", "world.resize", "world.clear",
                               "world.air", "file.revert", "time.checkpoint", "time.return", "edit.rotate"});
        if (roll < 91) return define_a_material();
        if (roll < 93) return leave_the_world();
        run_any_action();
    }

    // A world that shows no star is the one in its file, with nothing but time between them.
    void check_the_star() {
        if (is_edited()) REQUIRE(game_.title().starts_with('*'));
        if (game_.title().starts_with('*') || game_.modes.as<HourglassMode>() != nullptr) return;
        Sandbox& file = on_disk_.at(game_.world.history().document());
        if (file.tick() > game_.world.sandbox().tick()) return;
        while (file.tick() < game_.world.sandbox().tick()) file.step();
        REQUIRE(Contents(file) == Contents(game_.world.sandbox()));
    }

    // Goes there and back.
    Contents contents_at(std::uint64_t tick) {
        const std::uint64_t now = game_.world.sandbox().tick();
        if (tick == now) return Contents(game_.world.sandbox());
        const bool paused = game_.world.paused;
        game_.world.seek(tick);
        Contents there(game_.world.sandbox());
        game_.world.seek(now);
        game_.world.paused = paused;
        return there;
    }

    void check_the_autosave() {
        // The mere passing of time is written less often than an edit.
        const bool has_new_edit = std::exchange(edits_autosaved_, edits) != edits;
        game_.end_frame(0, has_new_edit ? Autosave::after_an_edit : Autosave::while_running);
        while (game_.is_busy()) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
            game_.end_frame(0, {});
        }
        const std::vector<fs::path> files = newest_files_in(home_ / "autosave", {".scree"});
        REQUIRE(files.size() == (game_.documents.has_unsaved_edits() ? 1 : 0));
        if (files.empty()) return;
        const History& history = game_.world.history();
        const std::uint64_t kept =
            game_.modes.as<PuzzleMode>() != nullptr ? history.first_tick() : history.last_tick();
        if (game_.editor.is_dragging() && kept != game_.world.sandbox().tick())
            return;  // Seeking would end the drag.
        REQUIRE(Contents(load(files.front()).sandbox) == contents_at(kept));
    }

    void check_undo() {
        if (!is_edited() || game_.dialogs.is_open()) return;
        game_.editor.put_away();
        const bool paused = game_.world.paused;
        const std::uint64_t tick = game_.world.sandbox().tick();
        const Contents edited(game_.world.sandbox());
        int steps = 0;
        for (Unedited wanted = unedited_; wanted.cells || wanted.words; ++steps) {
            REQUIRE(!game_.world.history().undo_name().empty());
            game_.world.undo();
            const Contents now(game_.world.sandbox());
            if (wanted.cells == now.cells) wanted.cells.reset();
            if (wanted.words == now.words) wanted.words.reset();
        }
        for (; steps > 0; --steps) game_.world.redo();
        game_.world.seek(tick);
        game_.world.paused = paused;
        REQUIRE(Contents(game_.world.sandbox()) == edited);
    }

    Random random_;
    int moves_between_undo_checks_;
    TempFolder home_;
    Game game_{{.user_folder = home_.path()}, OpenedFile{"", {blank({48, 32}), {}}}};
    Unedited unedited_;
    std::map<std::uint64_t, Sandbox> on_disk_;  // by document: as it was opened or saved, and run on since
    int edits_autosaved_ = 0;
    int jellies_ = 0;
    std::string log_;
};

void play_at_random(std::uint64_t seed, int moves) {
    CAPTURE(seed);
    RandomPlayer player(seed);
    player.play(moves);
    CHECK(player.edits > 0);
}

}  // namespace

TEST_CASE("whatever is played, every edit is unsaved, autosaved and can be undone") {
    play_at_random(GENERATE(range(0U, 3U)), 100);
}

TEST_CASE("whatever is played at length, every edit is unsaved, autosaved and can be undone", "[long]") {
    play_at_random(GENERATE(range(3U, 10U)), 300);
}

}  // namespace scree::test
