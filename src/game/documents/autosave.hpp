#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "live_world.hpp"
#include "raw_files.hpp"

namespace scree {

// A slot is a save of unsaved work, and a lock that shows whether its game is still running. The lock's file
// holds the path that the work came from.
class AutosaveSlot {
public:
    // Throws Error if another game holds the slot, or the folder cannot be written.
    explicit AutosaveSlot(std::filesystem::path file);
    AutosaveSlot(const AutosaveSlot&) = delete;
    AutosaveSlot& operator=(const AutosaveSlot&) = delete;
    ~AutosaveSlot();

    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    [[nodiscard]] bool is_locked() const;
    [[nodiscard]] std::filesystem::path origin() const;
    void write(std::string_view save, const std::filesystem::path& origin) const;
    void empty() const;

private:
    [[nodiscard]] std::filesystem::path lock_file() const;
    // Throws Error, with the cause that `errno` gives.
    [[noreturn]] void fail_to_write() const;

    std::filesystem::path file_;
    RawFile lock_;
};

// Keeps unsaved work on disk, writing in the background.
class Autosave {
public:
    static constexpr std::chrono::seconds after_an_edit{2};
    static constexpr std::chrono::seconds while_running{20};

    // An empty folder turns autosaving off.
    explicit Autosave(const std::filesystem::path& user_folder);
    Autosave(const Autosave&) = delete;
    Autosave& operator=(const Autosave&) = delete;
    ~Autosave() { writer_.finish(); }

    // Returns the newest slot that a game left behind, or null.
    [[nodiscard]] std::shared_ptr<AutosaveSlot> find_abandoned() const;
    // Goes on in the slot whose work has been restored.
    void take_over(std::shared_ptr<AutosaveSlot> slot);

    // Saves the end of the timeline, which has every edit, or its start if `keeps_the_start` is set.
    void keep(LiveWorld& world, bool keeps_the_start, const std::filesystem::path& origin,
              std::chrono::nanoseconds elapsed);
    // Drops the autosave, once the work has been saved or given up.
    void forget();
    // Returns whether autosaving needs more frames to finish.
    [[nodiscard]] bool is_behind() const { return behind_ || write_ || !writer_.is_idle(); }
    // Returns why the last write failed. The text is empty if it worked, or if nothing is unsaved.
    [[nodiscard]] const std::string& problem() const { return problem_; }

private:
    Job write(Moment moment, std::filesystem::path origin);

    std::filesystem::path folder_;
    std::optional<std::pair<History::Version, std::uint64_t>> kept_;  // This version and tick were kept last.
    std::chrono::nanoseconds waited_{};
    bool behind_ = false;
    std::optional<QueuedJob> write_;  // This write's outcome is yet to be read.
    std::string problem_;
    // The slot belongs to the writer's thread, unless that is idle.
    std::shared_ptr<AutosaveSlot> slot_;
    WorkerQueue writer_{0};  // At a lower priority, a busy machine would put writes off for many seconds.
};

}  // namespace scree
