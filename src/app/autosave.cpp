#include "autosave.hpp"

#include <fmt/core.h>

#include <random>

#include "disk.hpp"
#include "messages.hpp"
#include "scree/files.hpp"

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

void AutosaveSlot::write(const Sandbox& sandbox, const fs::path& origin) const {
    // No origin while the save is replaced: a kill must not pair one world with another's file.
    const auto note_origin = [&](const std::string& name) {
        if (!cut_to_nothing(lock_.get()) || std::fputs(name.c_str(), lock_.get()) < 0 ||
            std::fflush(lock_.get()) != 0)
            fail_to_write();
    };
    if (this->origin() != origin) note_origin("");
    save(sandbox, file_);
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
            // Its game is still running.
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

void Autosave::keep(History& history, const fs::path& origin, std::chrono::nanoseconds elapsed) {
    const bool is_puzzle = history.sandbox().about().puzzle != nullptr;
    const std::pair now{history.version(), is_puzzle ? history.first_tick() : history.last_tick()};
    if (writing_ && writer_.is_idle()) {
        writing_ = false;
        problem_ = failure_;
    }
    behind_ = !folder_.empty() && (!kept_ || kept_->first != now.first);
    // A write that failed is tried again, since the player may have made room.
    if (folder_.empty() || (kept_ == now && problem_.empty())) return;
    waited_ += elapsed;
    if (waited_ < (behind_ ? after_an_edit : while_running) || !writer_.is_idle()) return;
    waited_ = {};
    kept_ = now;
    writing_ = true;
    writer_.add([this, moment = is_puzzle ? history.first_moment() : history.last_moment(), origin] {
        try {
            naming(folder_.string(), [&] { make_folder(folder_); });
            // If its folder was deleted, the slot's lock has gone too.
            if (slot_ && !slot_->is_locked()) slot_.reset();
            if (!slot_)
                slot_ = std::make_shared<AutosaveSlot>(folder_ /
                                                       fmt::format("{:08x}.scree", std::random_device{}()));
            slot_->write(moment.rebuild(), origin);
            failure_.clear();
        } catch (const std::exception& error) {
            failure_ = error.what();
        }
    });
}

void Autosave::forget() {
    behind_ = writing_ = false;
    problem_.clear();
    waited_ = {};
    if (!std::exchange(kept_, std::nullopt)) return;
    writer_.add([this] {
        if (slot_) slot_->empty();
    });
}

}  // namespace scree
