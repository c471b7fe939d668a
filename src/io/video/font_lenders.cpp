#include "font_lenders.hpp"

#include <optional>

#include "assets.hpp"
#include "disk.hpp"
#include "scree/error.hpp"

namespace scree {
namespace {

// Returns nothing for a font of bitmaps or of CFF2 outlines, which stb cannot draw.
std::optional<stbtt_fontinfo> open_face(std::string_view file, int index) {
    if (file.empty()) return std::nullopt;
    const auto* const bytes = reinterpret_cast<const unsigned char*>(file.data());
    const int offset = stbtt_GetFontOffsetForIndex(bytes, index);
    stbtt_fontinfo face{};
    return offset >= 0 && stbtt_InitFont(&face, bytes, offset) != 0 ? std::optional(face) : std::nullopt;
}

void read_lender(const FontFace& source, FontLenders::Lender& lender) {
    try {
        lender.bytes = read_file(source.file);
    } catch (const Error&) {
        return;
    }
    lender.index = source.index;
    if (const auto face = open_face(lender.bytes, source.index)) {
        lender.face = *face;
    } else {
        lender = {};
    }
}

}  // namespace

const FontLenders::Lender* FontLenders::lender_of(char32_t letter, FaceFinder find) {
    if (find == nullptr) return nullptr;
    for (const FontFace& candidate : find(letter)) {
        const auto [place, is_new] = lenders_.try_emplace({candidate.file, candidate.index});
        Lender& lender = place->second;
        if (is_new) read_lender(candidate, lender);
        if (!lender.bytes.empty() && stbtt_FindGlyphIndex(&lender.face, static_cast<int>(letter)) != 0)
            return &lender;
    }
    return nullptr;
}

const stbtt_fontinfo& regular_face() {
    static const stbtt_fontinfo face = *open_face(assets::fonts()[0].bytes, 0);
    return face;
}

const stbtt_fontinfo& bold_face() {
    static const stbtt_fontinfo face = *open_face(assets::fonts()[1].bytes, 0);
    return face;
}

}  // namespace scree
