#pragma once

// Closes menus, drop-downs and floating lists. Dialogs are modal, and close themselves.
namespace scree {

// Closes all popups over the last dialog, or over the panels. Returns whether there were any.
bool close_popups();
// Closes the popups that nothing drew in this frame, which would hold the input unseen. Call at its end.
void close_abandoned_popups();

inline constexpr const char* dialog_popup = "dialog";
// Closes the dialog's popup and all above it, if it is open.
void close_dialog_popup();

}  // namespace scree
