#include "typeface.hpp"

#include <stb_truetype.h>
#include <utf8.h>

#include <cmath>

#include "assets.hpp"
#include "text.hpp"

namespace scree {
namespace {

const stbtt_fontinfo* bold_font() {
    static const stbtt_fontinfo font = [] {
        stbtt_fontinfo read{};
        stbtt_InitFont(&read, reinterpret_cast<const unsigned char*>(assets::fonts()[1].bytes.data()), 0);
        return read;
    }();
    return &font;
}

}  // namespace

Typeface::Typeface(float line_height) : scale_(stbtt_ScaleForPixelHeight(bold_font(), line_height)) {}

float Typeface::advance_of(char32_t letter) const {
    int advance = 0;
    stbtt_GetCodepointHMetrics(bold_font(), static_cast<int>(letter), &advance, nullptr);
    return static_cast<float>(advance) * scale_;
}

float Typeface::width_of(std::u32string_view line) const {
    float width = 0;
    for (const char32_t letter : line) width += advance_of(letter);
    return width;
}

std::vector<std::u32string> Typeface::wrapped(std::string_view text, float width) const {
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
                     const std::function<void(Point, unsigned)>& ink) const {
    int ascent = 0;
    stbtt_GetFontVMetrics(bold_font(), &ascent, nullptr, nullptr);
    const int baseline = static_cast<int>(std::lround(static_cast<float>(ascent) * scale_));
    std::vector<unsigned char> coverage;
    float pen = 0;
    for (const char32_t letter : line) {
        const int glyph = stbtt_FindGlyphIndex(bold_font(), static_cast<int>(letter));
        const float shift = pen - std::floor(pen);
        Point first;
        Point end;
        stbtt_GetGlyphBitmapBoxSubpixel(bold_font(), glyph, scale_, scale_, shift, 0, &first.x, &first.y,
                                        &end.x, &end.y);
        const Size size{end.x - first.x, end.y - first.y};
        coverage.assign(static_cast<std::size_t>(size.area()), 0);
        stbtt_MakeGlyphBitmapSubpixel(bold_font(), coverage.data(), size.width, size.height, size.width,
                                      scale_, scale_, shift, 0, glyph);
        const Point origin = corner + first + Point{static_cast<int>(pen), baseline};
        for (int index = 0; const unsigned covered : coverage) {
            if (covered > 0) ink(origin + Point{index % size.width, index / size.width}, covered);
            ++index;
        }
        pen += advance_of(letter);
    }
}

}  // namespace scree
