#pragma once

#include "ui/interface.hpp"

// Shows the progress of long work, with a button that cancels it.
namespace scree {

// Draws a row at the foot of the dialog whose answer is being carried out.
void progress_row(Game& game, const Progress& progress);
Rect progress_card(Game& game, const Progress& progress, Rect canvas);

}  // namespace scree
