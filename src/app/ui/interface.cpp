#include "interface.hpp"

#include <cmath>
#include <utility>

#include "backend.hpp"
#include "placing.hpp"
#include "ui/canvas/progress.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/panels/mode_panels.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/popups.hpp"

namespace scree {
namespace {

// Sizes are in points.
constexpr Size roomy_window{1000, 540};      // In a smaller window, something is crowded.
constexpr Size least_full_window{750, 420};  // A smaller window gets the compact layout.
constexpr Size roomy_compact_window{440, 380};

// Dims the window. ImGui's own dimming fades in, which would need frames while nothing happens.
void veil(Rect window, bool shown) {
    ImGui::PushStyleColor(ImGuiCol_WindowBg, to_imgui(shown ? theme().veil : 0));
    begin_panel("veil", window, {0, 0}, ImGuiWindowFlags_NoInputs, true);
    ImGui::End();
    ImGui::PopStyleColor();
}

}  // namespace

Interface::Interface(const Window& window) : window_(window), cache_(std::make_unique<PanelCache>(window)) {
    ImGui::CreateContext();
    backend::connect();
    auto cursor = cursors_.begin();
    for (const auto shape : {SDL_SYSTEM_CURSOR_ARROW, SDL_SYSTEM_CURSOR_CROSSHAIR, SDL_SYSTEM_CURSOR_SIZEALL})
        cursor++->reset(SDL_CreateSystemCursor(shape));
}

Interface::~Interface() {
    ImGui::DestroyContext();
}

void Interface::handle(const SDL_Event& event) {
    // Escape undoes one thing a press, however long it is held: the popups first, and only then a dialog.
    const bool escapes = event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE;
    if (escapes && (event.key.repeat != 0 || close_popups())) return;
    backend::feed(event);
}

bool Interface::system_theme_has_changed() {
    return system_theme_ && system_theme_->is_light() != is_light_;
}

void Interface::choose_theme(const Game& game) {
    const Preferences& preferences = game.preferences;
    // Only the first answer is waited for, so that the first frames do not flash in the wrong theme.
    constexpr std::chrono::milliseconds first_wait{100};
    if (preferences.theme != ThemeChoice::System) {
        system_theme_.reset();
        is_light_ = preferences.theme == ThemeChoice::Light;
    } else {
        is_light_ = system_theme_ ? system_theme_->is_light() : system_theme_.emplace().is_light(first_wait);
    }
    const Size size = window_.size();
    const auto is_under = [&](int pixels, int points) {
        return static_cast<float>(pixels) < static_cast<float>(points) * window_.display_scale();
    };
    const bool is_compact = game.options.is_embedded || game.options.is_handheld() ||
                            is_under(size.width, least_full_window.width) ||
                            is_under(size.height, least_full_window.height);
    const Size roomy = is_compact ? roomy_compact_window : roomy_window;
    const int twentieths = std::min(20 * size.width / roomy.width, 20 * size.height / roomy.height);
    const float scale = std::max(std::min(window_.display_scale() * static_cast<float>(preferences.scale),
                                          static_cast<float>(twentieths) / 20),
                                 0.5F);
    const bool resized = scale != theme_.scale;
    theme_ = is_light_ ? light_theme : dark_theme;
    theme_.scale = scale;
    theme_.is_compact = is_compact;
    apply_theme(theme_);
    if (!fonts_.find_missing_letters() && font_ && !resized) return;
    fonts_.load();
    font_ = backend::make_font_texture(window_);
}

void Interface::lay_out(Game& game) {
    place_panels(game, Rect::of(window_.size()), layout_);
    const Rect canvas = layout_.canvas;
    game.camera.frame(canvas, game.mode().picture_size(), layout_.folded.everything);
    if (std::exchange(is_first_layout_, false) && theme_.is_compact) game.start_in_a_small_window();
    layout_.minimap_picture =
        theme_.is_compact || layout_.folded.everything ? Rect{} : place_minimap(game, canvas);
    layout_.minimap = layout_.minimap_picture.empty() ? Rect{} : layout_.minimap_picture.grown(whole_px(4));
}

void Interface::build_panels(Game& game, std::chrono::nanoseconds elapsed) {
    choose_theme(game);
    cache_->follow(game);
    lay_out(game);
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = to_imgui(Point{window_.size().width, window_.size().height});
    io.DeltaTime =
        std::max(std::chrono::duration<float>(elapsed + std::exchange(skipped_, {})).count(), 1e-6F);

    follow_progress(game, elapsed);
    ImGui::NewFrame();
    guard_left_ = std::max(guard_left_ - elapsed, std::chrono::nanoseconds{});
    const Mode* const mode = &game.mode();
    game.lay_out([&] { lay_out_panels(game); });
    // Another mode puts other buttons under the pointer, which the rest of a double click must not press.
    if (mode != &game.mode() && ImGui::IsMouseReleased(ImGuiMouseButton_Left) && ImGui::IsMousePosValid()) {
        guarded_ = Rect::of(to_point(ImGui::GetMousePos())).grown(whole_px(6));
        guard_left_ = std::chrono::milliseconds(500);
    }
    if (game.dialogs.is_open() || has_open_menu()) guard_left_ = {};
    if (guards_a_click()) {
        ImGui::SetNextWindowFocus();
        begin_panel("click guard", layout_.play.emplace_back(guarded_), {0, 0},
                    ImGuiWindowFlags_NoBackground | no_scrolling, true);
        ImGui::End();
    }
    // The panels' requests may have closed a dialog, or brought in another world.
    if (!game.dialogs.is_open()) close_dialog_popup();
    cache_->follow(game);
    lay_out(game);
}

void Interface::follow_progress(const Game& game, std::chrono::nanoseconds elapsed) {
    constexpr std::chrono::milliseconds unnoticed{200};  // A card for shorter work would only flicker.
    const std::optional<Progress> progress = game.progress();
    waited_ = progress ? waited_ + elapsed : std::chrono::nanoseconds{};
    cache_->progress = waited_ >= unnoticed ? progress : std::nullopt;
}

void Interface::lay_out_panels(Game& game) {
    const ModePanels& of_mode = panels_of(game.modes);
    layout_.in_hand = layout_.timeline = layout_.simple_tools = layout_.unfold_button = {};
    if (!layout_.sidebar.empty()) of_mode.sidebar(game, layout_, *cache_);
    if (!layout_.encyclopedia.empty()) encyclopedia(game, layout_.encyclopedia, *cache_);
    if (!layout_.side_panel.empty())
        (game.display.side_panel == SidePanel::Script ? script_panel : puzzle_maker_panel)(
            game, layout_.side_panel);
    if (!layout_.tools.empty()) (theme_.is_compact ? tool_drawer : tool_strip)(game, layout_.tools);
    if (!layout_.dock.empty()) dock(game, layout_.dock, *cache_);
    if (!layout_.options.empty())
        options_bar(game, layout_.options, cache_->readings.present, of_mode.advice(game));
    const bool veiled = game.dialogs.is_open() && !game.dialogs.is_beside_the_world();
    // The menu bar veils itself, since a click brings it in front of everything.
    if (!layout_.menu.empty())
        (theme_.is_compact      ? compact_bar
         : layout_.folded.tools ? simple_bar
                                : menu_bar)(game, layout_, veiled);
    veil({0, layout_.menu.bottom, window_.size().width, window_.size().height}, veiled);
    layout_.dialog = dialogs(game, *cache_);
    // Each of these keeps clear of those before it.
    layout_.tour = tour_card(game, layout_);
    const bool is_bare = layout_.folded.everything && game.mode().rules().is_free;
    layout_.banner = is_bare ? Rect{} : of_mode.banner(game, layout_);
    layout_.recording = record_cards(game, layout_);
    layout_.play.clear();
    state_cards(game, layout_);
    play_cards(game, layout_);
    layout_.progress = cache_->progress && !game.dialogs.is_open()
                           ? progress_card(game, *cache_->progress, layout_.canvas)
                           : Rect{};
}

bool Interface::is_pointing(const Game& game) const {
    const Point pixel = ImGui::IsMousePosValid() ? to_point(ImGui::GetMousePos()) : Point{-1, -1};
    return !has_open_menu() && !ImGui::IsAnyItemActive() && game.mode().rules().shows_cells &&
           (game.editor.is_dragging() || shows_world_at(pixel));
}

void Interface::read_cells(const Game& game) {
    cache_->readings = Readings::of(game, is_pointing(game));
}

void Interface::build_canvas(Game& game, SDL_Texture* minimap_texture, const Timings& timings, bool panning) {
    const Readings& readings = cache_->readings;
    const bool pointed = is_pointing(game);
    const bool shows_cells = game.mode().rules().shows_cells;
    if (!layout_.status.empty()) status_bar(game, layout_, pointed ? readings.cell_text : "");

    begin_panel("canvas", layout_.canvas, {0, 0}, ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoInputs);
    layout_.signs.clear();
    panels_of(game.modes).marks(game, layout_.canvas);
    if (shows_cells) {
        canvas_marks(game, layout_, pointed && !panning && game.tools.tool != &tool::play, *cache_);
        instrument_marks(game, readings);
        record_marks(game);
        play_marks(game, layout_.canvas);
        if (!layout_.side_panel.empty() && game.display.side_panel == SidePanel::Puzzle)
            rule_marks(game, game.puzzle_maker.rules(), true, layout_.canvas);
    }
    if (!layout_.folded.everything) {
        if (theme_.is_compact && !game.pilot.is_steering()) notice_card(game, layout_.canvas);
        discovery_card(game, layout_.canvas, *cache_);
    }
    layout_.cards = canvas_cards(game, readings, layout_, timings);
    // With the sidebar hidden, nothing else tells what a click will do.
    if (pointed && layout_.folded.everything && game.hidden_interface.is_showing() &&
        game.tools.tool != &tool::play)
        layout_.in_hand = in_hand_card(game, layout_, *cache_);
    if (shows_cells) instrument_cards(game, layout_, pointed ? readings.inspected : Readings::Rows());
    ImGui::End();
    // While a tick runs late, the texture may outlast its place in the layout.
    if (minimap_texture != nullptr && !layout_.minimap.empty())
        minimap(game, layout_, backend::id_of(minimap_texture));
    close_abandoned_popups();
    ImGui::Render();

    SDL_Cursor* const cursor = cursors_[!pointed ? 0 : panning ? 2 : 1].get();
    if (cursor != nullptr && cursor != SDL_GetCursor()) SDL_SetCursor(cursor);
}

void Interface::render() const {
    backend::render(*ImGui::GetDrawData(), window_.renderer());
}

void Interface::forget_textures() {
    font_.reset();
    cache_->forget_textures();
}

bool Interface::shows_world_at(Point pixel) const {
    return layout_.canvas.contains(pixel) && !layout_.minimap.contains(pixel) &&
           !layout_.banner.contains(pixel) && !layout_.recording.contains(pixel) &&
           !layout_.tour.contains(pixel) && !layout_.progress.contains(pixel) &&
           std::ranges::none_of(layout_.play, [&](Rect area) { return area.contains(pixel); });
}

std::optional<Point> Interface::sign_at(Point pixel) const {
    for (const auto& [text, cell] : layout_.signs) {
        if (text.contains(pixel)) return cell;
    }
    return std::nullopt;
}

bool Interface::has_open_menu() {
    return ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup);
}

bool Interface::is_typing() {
    return ImGui::GetIO().WantTextInput && ImGui::IsAnyItemActive();  // `WantTextInput` lags by two frames.
}

std::optional<Rect> Interface::caret() {
    const std::optional<Point> at = backend::caret();
    return at ? std::optional(Rect::at(*at, {1, static_cast<int>(size_of(Font::Body))})) : std::nullopt;
}

bool Interface::is_busy() {
    return ImGui::IsAnyMouseDown();
}

}  // namespace scree
