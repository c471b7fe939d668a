#pragma once

#include <chrono>
#include <deque>
#include <string>

namespace scree {

// Holds what the status line says. Notices queue, so that each can be read.
class Notices {
public:
    static constexpr std::chrono::seconds time_to_read{3};

    // A reply answers what the player has just done. It shows at once, in place of any earlier reply.
    void reply(std::string text);
    // News comes by itself. It takes the place of a reply, but waits until earlier news has been read.
    void announce(std::string text);
    // A warning shows whenever there is nothing else to say, until it is set to nothing.
    void warn(std::string text);
    // Drops whatever has been read or answered, once the player has moved on.
    void dismiss();
    void advance(std::chrono::nanoseconds elapsed);

    [[nodiscard]] const std::string& shown() const { return queue_.empty() ? warning_ : queue_.front().text; }
    [[nodiscard]] bool has_waiting() const { return queue_.size() > 1; }

private:
    struct Notice {
        std::string text;
        bool is_reply;
        std::chrono::nanoseconds shown_for{};
    };

    std::deque<Notice> queue_;
    std::string warning_;
};

}  // namespace scree
