#pragma once

#include <chrono>
#include <string>
#include <utility>

namespace scree {

// Times something that is shown for a few seconds each time that its subject changes.
class Reminder {
public:
    explicit Reminder(std::chrono::nanoseconds length) : length_(length) {}

    // Call after each frame. An empty subject shows nothing.
    void follow(std::string subject, std::chrono::nanoseconds elapsed) {
        left_ = subject == subject_ ? left_ - elapsed : length_;
        subject_ = std::move(subject);
    }
    [[nodiscard]] bool is_showing() const { return !subject_.empty() && left_.count() > 0; }

private:
    std::chrono::nanoseconds length_;
    std::chrono::nanoseconds left_{};
    std::string subject_;
};

}  // namespace scree
