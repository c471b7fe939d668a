#include "ui/interface.hpp"

#include <utility>

#include "ui/backend.hpp"
#include "ui/panels.hpp"

namespace scree {

Rect canvas_of(Size window, const Game& game) {
    const int taken = game.show_encyclopedia && game.timer() == nullptr ? theme::encyclopedia_width : 0;
    return {theme::sidebar_width, theme::menu_height, window.width - taken,
            window.height - theme::status_height};
}

Size window_around(Size canvas) {
    return {canvas.width + theme::sidebar_width, canvas.height + theme::menu_height + theme::status_height};
}

Interface::Interface(const Window& window) : window_(window) {
    ImGui::CreateContext();
    backend::connect();
    theme::apply();
}

Interface::~Interface() {
    ImGui::DestroyContext();
}

void Interface::handle(const SDL_Event& event) {
    backend::feed(event);
}

void Interface::build(Game& game, const Timings& timings, std::chrono::nanoseconds elapsed) {
    if (!font_) font_ = backend::make_font_texture(window_);
    if (std::exchange(swatch_generation_, game.generation()) != game.generation() || !swatches_) {
        swatches_ = window_.make_texture(swatch_picture(game.sandbox().materials()));
    }
    const Size size = window_.size();
    const Rect canvas = canvas_of(size, game);
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = to_imgui(Point{size.width, size.height});
    io.DeltaTime = std::max(std::chrono::duration<float>(elapsed).count(), 1e-6F);

    ImGui::NewFrame();
    menu_bar(game);
    const Rect side{0, canvas.top, canvas.left, canvas.bottom};
    if (game.timer() != nullptr) {
        timer_panel(game, side);
    } else {
        sidebar(game, side, backend::id_of(swatches_.get()));
    }
    if (canvas.right < size.width) {
        encyclopedia(game, {canvas.right, canvas.top, size.width, canvas.bottom},
                     backend::id_of(swatches_.get()));
    }
    dialogs(game, canvas.size());
    // Last, so that these show the world as the panels have left it.
    const Viewport viewport(canvas, game.sandbox().size());
    std::optional<Point> pointed;
    if (ImGui::IsMousePosValid() && !has_open_menu() && game.timer() == nullptr) {
        const Point pixel{static_cast<int>(io.MousePos.x), static_cast<int>(io.MousePos.y)};
        if (game.is_stroking() || (pixel.x >= canvas.left && !io.WantCaptureMouse))
            pointed = viewport.cell_at(pixel);
    }
    status_bar(game, {0, canvas.bottom, size.width, size.height}, pointed);
    canvas_marks(game, canvas, viewport, pointed, timings);
    ImGui::Render();
}

void Interface::render() const {
    backend::render(*ImGui::GetDrawData(), window_.renderer());
}

void Interface::forget_textures() {
    font_.reset();
    swatches_.reset();
}

bool Interface::has_open_menu() {
    return ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup);
}

bool Interface::is_typing() {
    return ImGui::GetIO().WantTextInput;
}

bool Interface::is_busy() {
    return ImGui::IsAnyMouseDown();
}

}  // namespace scree
