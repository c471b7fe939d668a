#include "system_fonts.hpp"

namespace scree {

// A page may not read the system's font files.
std::vector<FontFace> system_faces_for(char32_t /*letter*/) {
    return {};
}

}  // namespace scree
