#include "autosave.hpp"

#include <fmt/core.h>

#include <random>

#include "disk.hpp"
#include "messages.hpp"
#include "save/save_file.hpp"

namespace scree {

namespace fs = std::filesystem;

AutosaveSlot::AutosaveSlot(fs::path file) : file_(std::move(file)), lock_(open_and_lock(lock_file())) {
    if (!lock_) fail_to_write();
}

void AutosaveSlot::fail_to_write() const {
    const std::error_code cause(errno, std::generic_category());
    throw Error(
        fmt::format("{}: cannot write: {}", printable(file_.parent_path().string()), cause.message()));
}

AutosaveSlot::~AutosaveSlot() {
    lock_.reset();
    std::error_code ignored;
    if (!fs::exists(file_, ignored)) fs::remove(lock_file(), ignored);
}

fs::path AutosaveSlot::lock_file() const {
    return fs::path(file_).replace_extension(".lock");
}

bool AutosaveSlot::is_locked() const {
    std::error_code absent;
    return fs::exists(lock_file(), absent);
}

fs::path AutosaveSlot::origin() const {
    return read_file(lock_file());
}

void AutosaveSlot::write(std::string_view save, const fs::path& origin) const {
    // The origin is blank while the save is replaced: a kill must not pair one world with another's file.
    const auto note_origin = [&](const std::string& name) {
        if (!cut_to_nothing(lock_.get()) || std::fputs(name.c_str(), lock_.get()) < 0 ||
            std::fflush(lock_.get()) != 0)
            fail_to_write();
    };
    if (this->origin() != origin) note_origin("");
    naming(file_.string(), [&] { write_file(file_, save); });
    if (this->origin() != origin) note_origin(origin.string());
}

void AutosaveSlot::empty() const {
    std::error_code ignored;
    fs::remove(file_, ignored);
}

Autosave::Autosave(const fs::path& user_folder)
    : folder_(user_folder.empty() ? user_folder : user_folder / "autosave") {}

std::shared_ptr<AutosaveSlot> Autosave::find_abandoned() const {
    for (const fs::path& file : newest_files_in(folder_, {".scree"})) {
        try {
            return std::make_shared<AutosaveSlot>(file);
        } catch (const Error&) {
            // The slot's game is still running.
        }
    }
    return nullptr;
}

void Autosave::take_over(std::shared_ptr<AutosaveSlot> slot) {
    forget();
    writer_.finish();
    slot_ = std::move(slot);
    kept_.emplace();
}

void Autosave::keep(LiveWorld& world, bool keeps_the_start, const fs::path& origin,
                    std::chrono::nanoseconds elapsed) {
    const History& history = world.history();
    const std::pair now{history.version(), keeps_the_start ? history.first_tick() : history.last_tick()};
    if (write_ && writer_.is_idle()) {
        problem_ = write_->stage() == QueuedJob::Stage::Failed ? cause_of(write_->failure()) : "";
        write_.reset();
    }
    behind_ = !folder_.empty() && (!kept_ || kept_->first != now.first);
    // A write that failed is tried again, since the player may have made room.
    if (folder_.empty() || (kept_ == now && problem_.empty())) return;
    waited_ += elapsed;
    if (waited_ < (behind_ ? after_an_edit : while_running) || !writer_.is_idle()) return;
    waited_ = {};
    kept_ = now;
    write_.emplace(writer_, write(keeps_the_start ? history.first_moment() : world.last_moment(), origin));
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): a job outlives its caller's arguments.
Job Autosave::write(Moment moment, fs::path origin) {
    naming(folder_.string(), [&] { make_folder(folder_); });
    // If its folder was deleted, the slot's lock has gone too.
    if (slot_ && !slot_->is_locked()) slot_.reset();
    if (!slot_)
        slot_ = std::make_shared<AutosaveSlot>(folder_ / fmt::format("{:08x}.scree", std::random_device{}()));
    std::optional<Sandbox> contents;
    for (Job job = moment.rebuild_into(contents); job.resume();) co_yield 0;
    std::string bytes;
    for (Job job = write_save_into(bytes, *contents); job.resume();) co_yield 0;
    slot_->write(bytes, origin);
}

void Autosave::forget() {
    behind_ = false;
    write_.reset();
    problem_.clear();
    waited_ = {};
    if (!std::exchange(kept_, std::nullopt)) return;
    writer_.add([this] {
        if (slot_) slot_->empty();
    });
}

}  // namespace scree
