#pragma once

// What every menu, drop-down and list that floats has in common. Dialogs are modal, and close themselves.
namespace scree {

// Closes all that stand over the last dialog, or over the panels. Returns whether there were any.
bool close_popups();
// At the end of a frame: closes those that nothing showed in it, which would hold the input unseen.
void close_abandoned_popups();

inline constexpr const char* dialog_popup = "dialog";
// Closes the dialog's popup and all above it, if it is open.
void close_dialog_popup();

}  // namespace scree
