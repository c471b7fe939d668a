#pragma once

#include <SDL_events.h>

#include <optional>

namespace scree {

// Returns whether the key means nothing to a text field but the text event that follows it.
bool only_writes(const SDL_Event& event);

// Keeps SDL's text input on only while a field has the keyboard. An input method would take the shortcuts
// otherwise.
class TextInput {
public:
    // SDL must be running. SDL starts with text input on.
    TextInput();

    // Call after each frame. The caret is in the desktop's units, and there is none outside a field.
    void follow(const std::optional<SDL_Rect>& caret);
    // Call for each event that is handled. Keys that were waiting when text input came on get no text from
    // SDL, so this supplies it, and a quick typist loses nothing.
    std::optional<SDL_Event> missed_text_of(const SDL_Event& event);

private:
    SDL_Rect caret_{};
    int keys_without_text_ = 0;  // This many presses at the front of the queue lack their text.
};

}  // namespace scree
