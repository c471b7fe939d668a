#pragma once

#include "ui/interface.hpp"

// These show long work, with a button that cancels it.
namespace scree {

// This goes at the foot of the dialog whose answer is being carried out.
void progress_row(Game& game, const Progress& progress);
Rect progress_card(Game& game, const Progress& progress, Rect canvas);

}  // namespace scree
