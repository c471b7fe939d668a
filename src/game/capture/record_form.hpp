#pragma once

#include "crop_drag.hpp"
#include "record_preview.hpp"
#include "video/mp4_encoder.hpp"

namespace scree {

// Holds the Record dialog's state. Its choices are kept in Capture, so that they outlast the dialog.
struct RecordForm {
    std::optional<std::string> no_mp4 = why_no_mp4();
    std::shared_ptr<RecordPreview> preview = std::make_shared<RecordPreview>();
    std::optional<CropDrag> drag{};
};

}  // namespace scree
