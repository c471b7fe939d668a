#include "notices.hpp"

#include <algorithm>

namespace scree {

void Notices::dismiss() {
    std::erase_if(queue_, [](const Notice& each) { return each.is_reply || each.shown_for >= time_to_read; });
}

void Notices::reply(std::string text) {
    dismiss();
    if (!text.empty()) queue_.push_front({std::move(text), true});
}

void Notices::announce(std::string text) {
    dismiss();
    if (std::ranges::count(queue_, text, &Notice::text) == 0) queue_.push_back({std::move(text), false});
}

void Notices::warn(std::string text) {
    if (text != warning_ && !text.empty()) dismiss();
    warning_ = std::move(text);
}

void Notices::advance(std::chrono::nanoseconds elapsed) {
    if (queue_.empty()) return;
    queue_.front().shown_for += elapsed;
    if (has_waiting() && queue_.front().shown_for >= time_to_read) queue_.pop_front();
}

}  // namespace scree
