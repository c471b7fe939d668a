#pragma once

#include <imgui.h>

#include <optional>

#include "window.hpp"

// Joins ImGui to SDL. Debian's ImGui is built without a backend for SDL_Renderer.
namespace scree::backend {

void connect();
void feed(const SDL_Event& event);
// Returns the caret of the text field that has the keyboard, if any. Call after a frame.
std::optional<Point> caret();
Texture make_font_texture(const Window& window);
void render(const ImDrawData& data, SDL_Renderer* renderer);

ImTextureID id_of(SDL_Texture* texture);

}  // namespace scree::backend
