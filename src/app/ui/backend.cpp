#include "ui/backend.hpp"

#include <array>
#include <bit>
#include <cfloat>
#include <string>
#include <utility>

namespace scree::backend {
namespace {

// What a text field and a dialog listen for.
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
    set_key(ImGuiMod_Ctrl, ctrl);
    set_key(ImGuiMod_Shift, shift);
}

void prepare_keys() {
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;  // a frame takes one press or release as it is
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

const char* read_clipboard(void* /*unused*/) {
    static std::unique_ptr<char, SdlDeleter<SDL_free>> text;  // ImGui reads it after this returns
    text.reset(SDL_GetClipboardText());
    return text.get();
}

}  // namespace

void connect() {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigInputTextCursorBlink = false;  // blinking would need frames while nothing happens
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.GetClipboardTextFn = read_clipboard;
    io.SetClipboardTextFn = [](void* /*unused*/, const char* text) { SDL_SetClipboardText(text); };
    prepare_keys();
}

void feed(const SDL_Event& event) {
    ImGuiIO& io = ImGui::GetIO();
    switch (event.type) {
        case SDL_MOUSEMOTION: feed_pointer(event.motion.x, event.motion.y); break;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            feed_pointer(event.button.x, event.button.y);
            if (event.button.button == SDL_BUTTON_LEFT) io.MouseDown[0] = event.button.state == SDL_PRESSED;
            if (event.button.button == SDL_BUTTON_RIGHT) io.MouseDown[1] = event.button.state == SDL_PRESSED;
            break;
        case SDL_MOUSEWHEEL: io.MouseWheel += event.wheel.preciseY; break;
        case SDL_TEXTINPUT: io.AddInputCharactersUTF8(event.text.text); break;
        case SDL_KEYDOWN:
        case SDL_KEYUP: feed_key(event.key); break;
        case SDL_WINDOWEVENT:
            if (event.window.event == SDL_WINDOWEVENT_LEAVE) io.MousePos = {-FLT_MAX, -FLT_MAX};
            if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) io.MouseDown[0] = io.MouseDown[1] = false;
            break;
        default: break;
    }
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
