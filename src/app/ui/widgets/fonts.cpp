#include "fonts.hpp"

#include <imgui.h>
#include <stb_truetype.h>

#include <algorithm>
#include <array>
#include <list>
#include <utility>

#include "assets.hpp"
#include "system_fonts.hpp"
#include "theme.hpp"

namespace scree {
namespace {

// These are ranges, each from its first letter to its last. The typeface has Latin, Greek, Cyrillic,
// Vietnamese, punctuation and arrows.
constexpr std::array<ImWchar, 9> own_letters{0x20, 0x24f, 0x370, 0x52f, 0x1e00, 0x1eff, 0x2010, 0x2212, 0};
constexpr std::array<ImWchar, 3> icon_letters{0xf000, 0xf2e0, 0};

// These are the letters past ASCII that ImGui has measured or drawn since they were last taken.
std::set<char32_t> letters_in_use;

void add_font(std::string_view bytes, float pixels, const ImWchar* ranges, bool merge = false, int face = 0) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.FontNo = face;
    config.MergeMode = merge;
    // Without oversampling, glyphs map to pixels one to one, which every SDL renderer draws alike.
    config.OversampleH = 1;
    config.PixelSnapH = true;
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()),
                                               static_cast<int>(bytes.size()), pixels, &config, ranges);
}

// ImGui sizes a font by its lines, but letters look alike in size when their ems are.
float line_in_ems(const stbtt_fontinfo& face) {
    return stbtt_ScaleForMappingEmToPixels(&face, 1) / stbtt_ScaleForPixelHeight(&face, 1);
}

bool is_built_in(char32_t letter) {
    if (letter >= icon_letters[0] && letter <= icon_letters[1]) return true;
    const stbtt_fontinfo& face = regular_face();
    for (std::size_t first = 0; own_letters[first] != 0; first += 2) {
        if (letter >= own_letters[first] && letter <= own_letters[first + 1])
            return stbtt_FindGlyphIndex(&face, static_cast<int>(letter)) != 0;
    }
    return false;
}

}  // namespace

// ImGui never says that a letter is missing. So the linker sends here its calls to decode one, which it makes
// for all text past ASCII.
int imgui_decode(unsigned* letter, const char* text,
                 const char* end) asm("__real__Z18ImTextCharFromUtf8PjPKcS1_");
int decode_for_imgui(unsigned* letter, const char* text,
                     const char* end) asm("__wrap__Z18ImTextCharFromUtf8PjPKcS1_");

int decode_for_imgui(unsigned* letter, const char* text, const char* end) {
    const int bytes = imgui_decode(letter, text, end);
    if (bytes > 1 && *letter != IM_UNICODE_CODEPOINT_INVALID) letters_in_use.insert(*letter);
    return bytes;
}

bool Fonts::borrow(char32_t letter) {
    const FontLenders::Lender* const lender = lenders_.lender_of(letter, system_faces_for);
    if (lender == nullptr) return false;
    const auto known = std::ranges::find(loans_, lender, &Loan::lender);
    (known == loans_.end() ? loans_.emplace_back(Loan{lender, {}}) : *known).letters.insert(letter);
    return true;
}

bool Fonts::find_missing_letters() {
    // Many more would not fit in one texture. The search then starts again with what is on the screen.
    constexpr std::size_t most_letters = 3000;
    const std::set<char32_t> wanted = std::exchange(letters_in_use, {});
    const auto is_new = [&](char32_t letter) { return !looked_for_.contains(letter); };
    if (std::ranges::none_of(wanted, is_new) || wanted.size() > most_letters) return false;
    const bool starts_again = looked_for_.size() > most_letters;
    if (starts_again) {
        looked_for_.clear();
        loans_.clear();
    }
    bool has_found = starts_again;
    for (const char32_t letter : wanted) {
        if (looked_for_.insert(letter).second && !is_built_in(letter))
            has_found = borrow(letter) || has_found;
    }
    return has_found;
}

void Fonts::load() const {
    ImGui::GetIO().Fonts->Clear();
    const auto files = assets::fonts();
    std::list<std::vector<ImWchar>> ranges;  // ImGui reads them when it builds the atlas.
    const auto add_borrowed = [&](float pixels) {
        for (const auto& [lender, letters] : loans_) {
            std::vector<ImWchar>& own = ranges.emplace_back();
            for (const char32_t letter : letters) own.insert(own.end(), 2, static_cast<ImWchar>(letter));
            own.push_back(0);
            const float scale = line_in_ems(lender->face) / line_in_ems(regular_face());
            add_font(lender->bytes, pixels * scale, own.data(), true, lender->index);
        }
    };
    // The fonts are added in the order of Font.
    add_font(files[0].bytes, size_of(Font::Body), own_letters.data());
    add_font(files[2].bytes, px(14), icon_letters.data(), true);
    add_borrowed(size_of(Font::Body));
    for (const Font bold : {Font::Title, Font::Caption}) {
        add_font(files[1].bytes, size_of(bold), own_letters.data());
        add_borrowed(size_of(bold));
    }
    // ImGui's own typeface has a fixed width, but only Latin letters.
    ImFontConfig code;
    code.SizePixels = size_of(Font::Code);
    code.OversampleH = code.OversampleV = 1;
    code.PixelSnapH = true;
    ImGui::GetIO().Fonts->AddFontDefault(&code);
    add_font(files[0].bytes, size_of(Font::Code), own_letters.data(), true);
    add_borrowed(size_of(Font::Code));
    ImGui::GetIO().Fonts->Build();
}

}  // namespace scree
