#pragma once

#include "ui/panel_cache.hpp"

namespace scree {

// Shows the recording as it plays, with a crop to drag. It takes `room` pixels of the layout.
RecordPreview::Showing crop_preview(Capture& capture, RecordForm& form, Size room, PanelCache& cache);

}  // namespace scree
