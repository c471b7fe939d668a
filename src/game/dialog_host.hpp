#pragma once

#include <functional>
#include <utility>

#include "dialog.hpp"
#include "scree/error.hpp"

namespace scree {

// Holds the one dialog that is open, and whatever its question is holding up.
class DialogHost {
public:
    explicit DialogHost(std::function<void()> after_change) : after_change_(std::move(after_change)) {}

    [[nodiscard]] bool is_open() const { return !shows<std::monostate>(); }
    // Such a dialog stands beside what it sets, and the world runs on.
    [[nodiscard]] bool is_beside_the_world() const { return shows<PartForm>() || shows<JointForm>(); }
    template <class Kind>
    [[nodiscard]] bool shows() const {
        return std::holds_alternative<Kind>(dialog_);
    }
    [[nodiscard]] Dialog& current() { return dialog_; }
    [[nodiscard]] const Dialog& current() const { return dialog_; }
    // The count goes up whenever a dialog opens or closes.
    [[nodiscard]] std::uint64_t changes() const { return changes_; }

    void show(Dialog dialog) {
        dialog_ = std::move(dialog);
        ++changes_;
        after_change_();
    }
    // Closing also gives up the work that was held up.
    void close() {
        held_up_ = nullptr;
        show({});
    }
    void fail(std::string heading, std::string cause) {
        held_up_ = nullptr;
        show(Message{std::move(heading), {std::move(cause)}});
    }
    // Shows any Error that the work throws.
    void attempt(std::string heading, const std::function<void()>& work) {
        try {
            work();
        } catch (const Error& error) {
            fail(std::move(heading), error.what());
        }
    }
    // Returns a callback with which a task shows its failure under this heading.
    [[nodiscard]] std::function<void(const std::string&)> failure(std::string heading) {
        return [this, words = std::move(heading)](const std::string& cause) { fail(words, cause); };
    }

    void hold_up(std::function<void()> proceed) { held_up_ = std::move(proceed); }
    void close_and_proceed() {
        show({});
        if (const auto proceed = std::exchange(held_up_, nullptr)) proceed();
    }

private:
    std::function<void()> after_change_;
    Dialog dialog_;
    std::function<void()> held_up_;
    std::uint64_t changes_ = 0;
};

}  // namespace scree
