#include "backend.hpp"

#include <imgui_internal.h>

#include <array>
#include <bit>
#include <cfloat>
#include <string>
#include <utility>

#include "input/mouse_buttons.hpp"

namespace scree::backend {
namespace {

// Text fields and dialogs listen for these keys.
constexpr std::array<std::pair<SDL_Keycode, ImGuiKey>, 21> keys{{
    {SDLK_TAB, ImGuiKey_Tab},
    {SDLK_LEFT, ImGuiKey_LeftArrow},
    {SDLK_RIGHT, ImGuiKey_RightArrow},
    {SDLK_UP, ImGuiKey_UpArrow},
    {SDLK_DOWN, ImGuiKey_DownArrow},
    {SDLK_PAGEUP, ImGuiKey_PageUp},
    {SDLK_PAGEDOWN, ImGuiKey_PageDown},
    {SDLK_HOME, ImGuiKey_Home},
    {SDLK_END, ImGuiKey_End},
    {SDLK_DELETE, ImGuiKey_Delete},
    {SDLK_BACKSPACE, ImGuiKey_Backspace},
    {SDLK_RETURN, ImGuiKey_Enter},
    {SDLK_KP_ENTER, ImGuiKey_Enter},
    {SDLK_ESCAPE, ImGuiKey_Escape},
    {SDLK_INSERT, ImGuiKey_Insert},
    {SDLK_a, ImGuiKey_A},
    {SDLK_c, ImGuiKey_C},
    {SDLK_v, ImGuiKey_V},
    {SDLK_x, ImGuiKey_X},
    {SDLK_y, ImGuiKey_Y},
    {SDLK_z, ImGuiKey_Z},
}};

// Keys go through a queue from ImGui 1.87 on, and the arrays before it were later removed.
#if IMGUI_VERSION_NUM >= 18700
void set_key(ImGuiKey key, bool down) {
    ImGui::GetIO().AddKeyEvent(key, down);
}

void set_modifiers(bool ctrl, bool shift) {
#if IMGUI_VERSION_NUM >= 18900
    set_key(ImGuiMod_Ctrl, ctrl);
    set_key(ImGuiMod_Shift, shift);
#else
    set_key(ImGuiKey_ModCtrl, ctrl);
    set_key(ImGuiKey_ModShift, shift);
#endif
}

void prepare_keys() {
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;  // A frame takes only one press or release anyway.
}
#else
void set_key(ImGuiKey key, bool down) {
    ImGui::GetIO().KeysDown[key] = down;
}

void set_modifiers(bool ctrl, bool shift) {
    ImGui::GetIO().KeyCtrl = ctrl;
    ImGui::GetIO().KeyShift = shift;
}

void prepare_keys() {
    for (const auto& [code, key] : keys) ImGui::GetIO().KeyMap[key] = key;
}
#endif

void feed_key(const SDL_KeyboardEvent& event) {
    set_modifiers((event.keysym.mod & KMOD_CTRL) != 0, (event.keysym.mod & KMOD_SHIFT) != 0);
    for (const auto& [code, key] : keys) {
        if (code == event.keysym.sym) set_key(key, event.state == SDL_PRESSED);
    }
}

void feed_pointer(int x, int y) {
    ImGui::GetIO().MousePos = {static_cast<float>(x), static_cast<float>(y)};
}

void feed_button(const SDL_MouseButtonEvent& event) {
    ImGuiIO& io = ImGui::GetIO();
    feed_pointer(event.x, event.y);
    // A cancelled press is released away from every item, so that it clicks none.
    if (MouseButtons::is_cancellation(event)) io.MousePos = {-FLT_MAX, -FLT_MAX};
    if (event.button == SDL_BUTTON_LEFT) io.MouseDown[0] = event.state == SDL_PRESSED;
    if (event.button == SDL_BUTTON_RIGHT) io.MouseDown[1] = event.state == SDL_PRESSED;
}

void connect_clipboard() {
    const auto read = [](auto* /*context*/) -> const char* {
        static std::unique_ptr<char, SdlDeleter<SDL_free>> text;  // ImGui reads the text after this returns.
        text.reset(SDL_GetClipboardText());
        return text.get();
    };
    const auto write = [](auto* /*context*/, const char* text) { SDL_SetClipboardText(text); };
#if IMGUI_VERSION_NUM >= 19110
    ImGui::GetPlatformIO().Platform_GetClipboardTextFn = read;
    ImGui::GetPlatformIO().Platform_SetClipboardTextFn = write;
#else
    ImGui::GetIO().GetClipboardTextFn = read;
    ImGui::GetIO().SetClipboardTextFn = write;
#endif
}

}  // namespace

void connect() {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigInputTextCursorBlink = false;  // Blinking would need frames while nothing happens.
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    connect_clipboard();
    prepare_keys();
}

void feed(const SDL_Event& event) {
    ImGuiIO& io = ImGui::GetIO();
    switch (event.type) {
        case SDL_MOUSEMOTION: feed_pointer(event.motion.x, event.motion.y); break;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP: feed_button(event.button); break;
        case SDL_MOUSEWHEEL: io.MouseWheel += event.wheel.preciseY; break;
        case SDL_TEXTINPUT: io.AddInputCharactersUTF8(event.text.text); break;
        case SDL_KEYDOWN:
        case SDL_KEYUP: feed_key(event.key); break;
        case SDL_WINDOWEVENT:
            if (event.window.event == SDL_WINDOWEVENT_LEAVE) io.MousePos = {-FLT_MAX, -FLT_MAX};
            break;
        default: break;
    }
}

std::optional<Point> caret() {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    // `WantTextInput` lags by a frame, which bridges the frame in which Tab hands the keyboard on.
    if (context.WantTextInputNextFrame != 1 && !context.IO.WantTextInput) return std::nullopt;
#if IMGUI_VERSION_NUM >= 18700
    const ImVec2 at = context.PlatformImeData.InputPos;
#else
    const ImVec2 at = context.PlatformImePos;
#endif
    return Point{static_cast<int>(at.x), static_cast<int>(at.y)};
}

Texture make_font_texture(const Window& window) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    unsigned char* coverage = nullptr;
    Picture picture;
    atlas.GetTexDataAsAlpha8(&coverage, &picture.size.width, &picture.size.height);
    for (std::int64_t i = 0; i < picture.size.area(); ++i)
        picture.pixels.push_back(Colour{coverage[i]} << 24U | 0xffffffU);
    Texture texture = window.make_texture(picture);
    atlas.SetTexID(id_of(texture.get()));
    return texture;
}

void render(const ImDrawData& data, SDL_Renderer* renderer) {
    constexpr int stride = sizeof(ImDrawVert);
    for (int index = 0; index < data.CmdListsCount; ++index) {
        const ImDrawList& list = *data.CmdLists[index];
        for (const ImDrawCmd& command : list.CmdBuffer) {
            const Rect clip{static_cast<int>(command.ClipRect.x), static_cast<int>(command.ClipRect.y),
                            static_cast<int>(command.ClipRect.z), static_cast<int>(command.ClipRect.w)};
            if (clip.empty() || command.ElemCount == 0) continue;
            const SDL_Rect sdl_clip = to_sdl(clip);
            SDL_RenderSetClipRect(renderer, &sdl_clip);
            const ImDrawVert& first = list.VtxBuffer[static_cast<int>(command.VtxOffset)];
            SDL_RenderGeometryRaw(renderer, std::bit_cast<SDL_Texture*>(command.GetTexID()), &first.pos.x,
                                  stride, reinterpret_cast<const SDL_Color*>(&first.col), stride, &first.uv.x,
                                  stride, list.VtxBuffer.Size - static_cast<int>(command.VtxOffset),
                                  list.IdxBuffer.Data + command.IdxOffset,
                                  static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
        }
    }
    SDL_RenderSetClipRect(renderer, nullptr);
}

ImTextureID id_of(SDL_Texture* texture) {
    return std::bit_cast<ImTextureID>(texture);
}

}  // namespace scree::backend
