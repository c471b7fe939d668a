#pragma once

#include "video/font_face.hpp"

namespace scree {

// This is a FaceFinder for the system's fonts. Any thread may call it.
std::vector<FontFace> system_faces_for(char32_t letter);

}  // namespace scree
