#pragma once

#include "ui/panel_cache.hpp"
#include "ui/widgets/widgets.hpp"

namespace scree {

// Returns where the dialog stands, if there is one.
Rect dialogs(Game& game, PanelCache& cache);

// Closes the dialog. If its answer is still being carried out, cancels that instead and leaves it open.
void close_dialog(Game& game);

// Lays out a dialog's last row, against its right edge. Enter presses the last button. Returns the index of
// the button pressed, or -1.
int dialog_buttons(std::initializer_list<const char*> labels, bool enter_presses = true);

// Lays out the fields for a scene's title, author and description.
void about_fields(About& about, int lines);

// Each of these lays out one dialog, and gives the game the player's answer.
void show_dialog(Game& game, FileChooser& chooser);
void show_dialog(Game& game, SceneBrowser& browser, PanelCache& cache);
void show_dialog(Game& game, RestoreQuestion& question, PanelCache& cache);
void show_dialog(Game& game, PictureForm& form, PanelCache& cache);
void show_dialog(Game& game, ImportSummary& summary, PanelCache& cache);
void show_dialog(Game& game, ControlsList& list);
void show_dialog(Game& game, MenuList& list);
void show_dialog(Game& game, CommandSearch& search);
void show_dialog(Game& game, NewWorldForm& form);
void show_dialog(Game& game, ResizeForm& form);
void show_dialog(Game& game, ClimateForm& form);
void show_dialog(Game& game, AboutForm& form);
void show_dialog(Game& game, PreferencesForm& form);
void show_dialog(Game& game, BindingsForm& form);
void show_dialog(Game& game, DurationForm& form);
void show_dialog(Game& game, SignForm& form);
void show_dialog(Game& game, StampForm& form);
void show_dialog(Game& game, GalleryShelf& shelf, PanelCache& cache);
void show_dialog(Game& game, GalleryAddressForm& form);
void show_dialog(Game& game, PublishForm& form, PanelCache& cache);
void show_dialog(Game& game, ShareCodeForm& form);
void show_dialog(Game& game, PartForm& form);
void show_dialog(Game& game, JointForm& form);
void show_dialog(Game& game, RecordForm& form, PanelCache& cache);
void show_dialog(Game& game, MaterialForm& form, PanelCache& cache);

}  // namespace scree
