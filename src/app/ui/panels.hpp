#pragma once

#include <optional>

#include "ui/interface.hpp"
#include "ui/widgets.hpp"
#include "viewport.hpp"

// One function a panel, each in its own file.
namespace scree {

void menu_bar(Game& game);

// A sample of each material, side by side, for `sidebar`.
Picture swatch_picture(const Catalogue& materials);
void draw_swatch(ImVec2 at, float side, std::size_t index, std::size_t count, ImTextureID swatches);
void palette_panel(Game& game, float height, ImTextureID swatches);
void encyclopedia(Game& game, Rect area, ImTextureID swatches);
void sidebar(Game& game, Rect area, ImTextureID swatches);

void gravity_dial(Game& game);

// In the sidebar's place while the hourglass runs.
void timer_panel(Game& game, Rect area);
void ask_for_duration(Game& game, DurationForm& form);

void status_bar(const Game& game, Rect area, std::optional<Point> pointed);

// What is drawn over the world: the brush's outline and the overlay.
void canvas_marks(const Game& game, Rect canvas, const Viewport& viewport, std::optional<Point> pointed,
                  const Timings& timings);

void dialogs(Game& game, Size canvas);
void file_dialog(Game& game, FileChooser& chooser);

// A dialog's last row, against its right edge. The last button is the one that Enter presses. Returns the
// index of the button pressed, or -1.
int dialog_buttons(std::initializer_list<const char*> labels, bool enter_presses = true);

}  // namespace scree
