#include "text_input.hpp"

#include <SDL.h>
#include <utf8.h>

#include <algorithm>

namespace scree {

bool only_writes(const SDL_Event& event) {
    if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) return false;
    const SDL_Keysym key = event.key.keysym;
    return (key.mod & KMOD_CTRL) == 0 && key.sym >= SDLK_SPACE && key.sym != SDLK_DELETE &&
           (key.sym & SDLK_SCANCODE_MASK) == 0;
}

TextInput::TextInput() {
    SDL_StopTextInput();
}

void TextInput::follow(const std::optional<SDL_Rect>& caret) {
    const bool is_on = SDL_IsTextInputActive() == SDL_TRUE;
    if (!caret) {
        if (is_on) SDL_StopTextInput();
        keys_without_text_ = 0;
        return;
    }
    if (!is_on) {
        keys_without_text_ = std::max(SDL_PeepEvents(nullptr, 0, SDL_PEEKEVENT, SDL_KEYDOWN, SDL_KEYDOWN), 0);
        SDL_StartTextInput();
    }
    if (is_on && SDL_RectEquals(&*caret, &caret_) == SDL_TRUE) return;
    caret_ = *caret;
    SDL_SetTextInputRect(&caret_);  // An input method lists its candidates there.
}

std::optional<SDL_Event> TextInput::missed_text_of(const SDL_Event& event) {
    if (event.type != SDL_KEYDOWN || keys_without_text_ == 0) return std::nullopt;
    --keys_without_text_;
    const SDL_Keysym key = event.key.keysym;
    const bool is_letter = key.sym >= SDLK_a && key.sym <= SDLK_z;
    const bool shift = (key.mod & KMOD_SHIFT) != 0;
    // Only the layout knows what the other combinations write.
    if (!only_writes(event) || (key.mod & (KMOD_ALT | KMOD_MODE | KMOD_GUI)) != 0 || (shift && !is_letter))
        return std::nullopt;
    const bool is_capital = is_letter && shift != ((key.mod & KMOD_CAPS) != 0);
    SDL_Event text{};
    text.text.type = SDL_TEXTINPUT;
    utf8::unchecked::append(static_cast<char32_t>(is_capital ? key.sym - 'a' + 'A' : key.sym),
                            text.text.text);
    return text;
}

}  // namespace scree
