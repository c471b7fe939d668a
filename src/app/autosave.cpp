#include "autosave.hpp"

#include <fmt/core.h>

#include <random>

#include "disk.hpp"
#include "messages.hpp"
#include "scree/files.hpp"

namespace scree {

namespace fs = std::filesystem;

AutosaveSlot::AutosaveSlot(fs::path file) : file_(std::move(file)), lock_(open_and_lock(lock_file())) {
    if (lock_) return;
    const std::error_code cause(errno, std::generic_category());
    throw Error(fmt::format("{}: cannot lock: {}", printable(lock_file().string()), cause.message()));
}

AutosaveSlot::~AutosaveSlot() {
    lock_.reset();
    std::error_code ignored;
    if (!fs::exists(file_, ignored)) fs::remove(lock_file(), ignored);
}

fs::path AutosaveSlot::lock_file() const {
    return fs::path(file_).replace_extension(".lock");
}

fs::path AutosaveSlot::origin() const {
    return read_file(lock_file());
}

void AutosaveSlot::write(const Sandbox& sandbox, const fs::path& origin) const {
    // No origin while the save is replaced: a kill must not pair one world with another's file.
    const auto note_origin = [&](const std::string& name) {
        if (!cut_to_nothing(lock_.get()) || std::fputs(name.c_str(), lock_.get()) < 0 ||
            std::fflush(lock_.get()) != 0)
            throw Error(printable(lock_file().string()) + ": cannot write");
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
    if (folder_.empty() || kept_ == now) {
        behind_ = false;
        return;
    }
    behind_ = !kept_ || kept_->first != now.first;
    waited_ += elapsed;
    if (waited_ < (behind_ ? after_an_edit : while_running) || !writer_.is_idle()) return;
    waited_ = {};
    kept_ = now;
    writer_.add([this, moment = is_puzzle ? history.first_moment() : history.last_moment(), origin] {
        try {
            std::error_code shown_by_the_lock;
            fs::create_directories(folder_, shown_by_the_lock);
            if (!slot_)
                slot_ = std::make_shared<AutosaveSlot>(folder_ /
                                                       fmt::format("{:08x}.scree", std::random_device{}()));
            slot_->write(moment.rebuild(), origin);
            failing_ = false;
        } catch (const std::exception& error) {
            if (!std::exchange(failing_, true)) problem_ = error.what();
        }
    });
}

void Autosave::forget() {
    behind_ = false;
    waited_ = {};
    if (!std::exchange(kept_, std::nullopt)) return;
    writer_.add([this] {
        if (slot_) slot_->empty();
    });
}

std::optional<std::string> Autosave::take_problem() {
    return writer_.is_idle() ? std::exchange(problem_, std::nullopt) : std::nullopt;
}

}  // namespace scree
