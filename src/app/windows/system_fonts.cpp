#include "system_fonts.hpp"

#include <cstdlib>

namespace scree {

// Between them, these fonts of Windows' own interface cover the living scripts.
std::vector<FontFace> system_faces_for(char32_t /*letter*/) {
    const wchar_t* const windows = _wgetenv(L"WINDIR");
    if (windows == nullptr) return {};
    std::vector<FontFace> faces;
    for (const char* name : {"segoeui.ttf", "Nirmala.ttf", "Nirmala.ttc", "LeelawUI.ttf", "ebrima.ttf",
                             "gadugi.ttf", "mmrtext.ttf", "himalaya.ttf", "seguisym.ttf", "YuGothM.ttc",
                             "msyh.ttc", "malgun.ttf", "tahoma.ttf"})
        faces.push_back({std::filesystem::path(windows) / "Fonts" / name});
    return faces;
}

}  // namespace scree
