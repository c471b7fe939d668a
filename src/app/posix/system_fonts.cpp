#include "system_fonts.hpp"

#ifdef SCREE_HAS_FONTCONFIG
#include <fontconfig/fontconfig.h>

#include "window.hpp"
#endif

namespace scree {

std::vector<FontFace> system_faces_for([[maybe_unused]] char32_t letter) {
    std::vector<FontFace> faces;
#ifdef SCREE_HAS_FONTCONFIG
    static const std::unique_ptr<FcConfig, SdlDeleter<FcConfigDestroy>> config(FcInitLoadConfigAndFonts());
    // The order goes by the user's settings and language, which say whose Han characters to prefer.
    static const auto sorted = [] {
        const std::unique_ptr<FcPattern, SdlDeleter<FcPatternDestroy>> wish(
            FcNameParse(reinterpret_cast<const FcChar8*>("sans-serif:outline=true:color=false")));
        FcConfigSubstitute(config.get(), wish.get(), FcMatchPattern);
        FcDefaultSubstitute(wish.get());
        FcResult result{};
        return std::unique_ptr<FcFontSet, SdlDeleter<FcFontSetDestroy>>(
            FcFontSort(config.get(), wish.get(), FcFalse, nullptr, &result));
    }();
    for (int rank = 0; sorted && rank < sorted->nfont; ++rank) {
        const FcPattern* const face = sorted->fonts[rank];
        FcCharSet* letters = nullptr;
        FcChar8* file = nullptr;
        int index = 0;
        if (FcPatternGetCharSet(face, FC_CHARSET, 0, &letters) != FcResultMatch ||
            FcCharSetHasChar(letters, letter) == FcFalse ||
            FcPatternGetString(face, FC_FILE, 0, &file) != FcResultMatch)
            continue;
        FcPatternGetInteger(face, FC_INDEX, 0, &index);
        // The upper half of the index names a weight of a variable font.
        faces.push_back({reinterpret_cast<const char*>(file), index & 0xffff});
    }
#endif
    return faces;
}

}  // namespace scree
