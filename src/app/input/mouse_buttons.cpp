#include "mouse_buttons.hpp"

#include <bit>

namespace scree {
namespace {

Uint32 mask_of(const SDL_MouseButtonEvent& event) {
    return event.button >= 1 && event.button <= 32 ? Uint32{1} << (event.button - 1) : 0;
}

bool loses_focus(const SDL_Event& event) {
    return event.type == SDL_WINDOWEVENT &&
           (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST ||
            event.window.event == SDL_WINDOWEVENT_MINIMIZED || event.window.event == SDL_WINDOWEVENT_HIDDEN);
}

// Makes an event for the first button in the mask.
SDL_Event button_event(Uint32 buttons, bool pressed, Point at) {
    SDL_Event event{};
    event.button.type = pressed ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP;
    event.button.state = pressed ? SDL_PRESSED : SDL_RELEASED;
    event.button.which = pressed ? 0 : MouseButtons::cancelling_mouse;
    event.button.button = static_cast<Uint8>(std::countr_zero(buttons) + 1);
    event.button.x = at.x;
    event.button.y = at.y;
    return event;
}

}  // namespace

bool MouseButtons::is_cancellation(const SDL_MouseButtonEvent& event) {
    return event.which == cancelling_mouse;
}

std::optional<SDL_Event> MouseButtons::missed_before(const SDL_Event& event) const {
    Uint32 released = 0;
    if (loses_focus(event)) released = held_;
    if (event.type == SDL_MOUSEMOTION) released = held_ & ~event.motion.state;
    if (event.type == SDL_MOUSEBUTTONDOWN) released = held_ & mask_of(event.button);
    if (released != 0) return button_event(released, false, pointer_);
    // A whole click came between two polls.
    if (event.type == SDL_MOUSEBUTTONUP && (stuck_ & mask_of(event.button)) != 0)
        return button_event(mask_of(event.button), true, {event.button.x, event.button.y});
    return std::nullopt;
}

std::optional<SDL_Event> MouseButtons::missed_according_to(const Poll& poll) {
    doubted_ &= poll.for_sdl;
    stuck_ &= poll.for_sdl;
    const Uint32 released = doubted_ & ~poll.for_desktop;
    doubted_ &= ~released;
    stuck_ |= released;
    if ((held_ & stuck_) != 0) return button_event(held_ & stuck_, false, pointer_);
    if (const Uint32 pressed = stuck_ & poll.for_desktop; pressed != 0 && poll.over_window)
        return button_event(pressed, true, pointer_);
    return std::nullopt;
}

void MouseButtons::follow(const SDL_Event& event) {
    if (event.type == SDL_MOUSEMOTION) pointer_ = {event.motion.x, event.motion.y};
    if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE) doubted_ |= held_;
    if (event.type != SDL_MOUSEBUTTONDOWN && event.type != SDL_MOUSEBUTTONUP) return;
    const Uint32 button = mask_of(event.button);
    pointer_ = {event.button.x, event.button.y};
    held_ = event.type == SDL_MOUSEBUTTONDOWN ? held_ | button : held_ & ~button;
    if (is_cancellation(event.button)) {
        doubted_ |= button & ~stuck_;
    } else {
        doubted_ &= ~button;
        stuck_ &= ~button;
    }
}

}  // namespace scree
