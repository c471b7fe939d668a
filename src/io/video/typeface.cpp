#include "typeface.hpp"

#include <utf8.h>

#include <cmath>

#include "text.hpp"

namespace scree {

Typeface::Typeface(float line_height, FaceFinder find_faces)
    : scale_(stbtt_ScaleForPixelHeight(&bold_face(), line_height)), find_faces_(find_faces) {}

// Letters of different faces look alike in size when their ems are.
Typeface::Glyph Typeface::glyph_of(char32_t letter) {
    const auto code = static_cast<int>(letter);
    const int own = stbtt_FindGlyphIndex(&bold_face(), code);
    const FontLenders::Lender* const lender = own == 0 ? lenders_.lender_of(letter, find_faces_) : nullptr;
    if (lender == nullptr) return {&bold_face(), own, scale_};
    const float em = scale_ / stbtt_ScaleForMappingEmToPixels(&bold_face(), 1);
    return {&lender->face, stbtt_FindGlyphIndex(&lender->face, code),
            stbtt_ScaleForMappingEmToPixels(&lender->face, em)};
}

float Typeface::advance_of(char32_t letter) {
    const auto [place, is_new] = advances_.try_emplace(letter);
    if (is_new) {
        const Glyph glyph = glyph_of(letter);
        int advance = 0;
        stbtt_GetGlyphHMetrics(glyph.face, glyph.index, &advance, nullptr);
        place->second = static_cast<float>(advance) * glyph.scale;
    }
    return place->second;
}

float Typeface::width_of(std::u32string_view line) {
    float width = 0;
    for (const char32_t letter : line) width += advance_of(letter);
    return width;
}

std::vector<std::u32string> Typeface::wrapped(std::string_view text, float width) {
    std::vector<std::u32string> lines;
    for (const std::string& paragraph : lines_of(text)) {
        std::u32string line;
        for (const char32_t letter : utf8::utf8to32(printable(paragraph))) {
            if (letter != U' ' && !line.empty() && width_of(line) + advance_of(letter) > width) {
                // A word that fills the line is cut.
                const std::size_t space = line.rfind(U' ');
                lines.push_back(line.substr(0, space));
                line.erase(0, space == std::u32string::npos ? space : space + 1);
            }
            line += letter;
        }
        lines.push_back(std::move(line));
    }
    return lines;
}

void Typeface::write(std::u32string_view line, Point corner,
                     const std::function<void(Point, unsigned)>& ink) {
    int ascent = 0;
    stbtt_GetFontVMetrics(&bold_face(), &ascent, nullptr, nullptr);
    const int baseline = static_cast<int>(std::lround(static_cast<float>(ascent) * scale_));
    std::vector<unsigned char> coverage;
    float pen = 0;
    for (const char32_t letter : line) {
        const auto [face, glyph, scale] = glyph_of(letter);
        const float shift = pen - std::floor(pen);
        Point first;
        Point end;
        stbtt_GetGlyphBitmapBoxSubpixel(face, glyph, scale, scale, shift, 0, &first.x, &first.y, &end.x,
                                        &end.y);
        const Size size{end.x - first.x, end.y - first.y};
        coverage.assign(static_cast<std::size_t>(size.area()), 0);
        stbtt_MakeGlyphBitmapSubpixel(face, coverage.data(), size.width, size.height, size.width, scale,
                                      scale, shift, 0, glyph);
        const Point origin = corner + first + Point{static_cast<int>(pen), baseline};
        for (int index = 0; const unsigned covered : coverage) {
            if (covered > 0) ink(origin + Point{index % size.width, index / size.width}, covered);
            ++index;
        }
        pen += advance_of(letter);
    }
}

}  // namespace scree
