#pragma once

#include "ui/panel_cache.hpp"

namespace scree {

// The recording as it plays, with a crop to drag. It takes `room` pixels of the layout.
RecordPreview::Showing crop_preview(Capture& capture, RecordForm& form, Size room, PanelCache& cache);

}  // namespace scree
