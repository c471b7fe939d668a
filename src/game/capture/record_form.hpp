#pragma once

#include "crop_drag.hpp"
#include "record/mp4_encoder.hpp"
#include "record_preview.hpp"

namespace scree {

// The Record dialog. Its choices are the capture's, so that they last.
struct RecordForm {
    std::optional<std::string> no_mp4 = why_no_mp4();
    std::shared_ptr<RecordPreview> preview = std::make_shared<RecordPreview>();
    std::optional<CropDrag> drag{};
};

}  // namespace scree
