#include "words.hpp"

#include <utf8.h>
#include <utf8proc.h>

#include <memory>

namespace scree::gallery {

std::set<std::string> words_of(std::string_view text, bool beginnings) {
    constexpr std::size_t longest = 24;  // letters; the rest are ignored
    constexpr auto folding = static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_COMPAT |
                                                            UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK);
    utf8proc_uint8_t* mapped = nullptr;
    const utf8proc_ssize_t bytes = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                                std::ssize(text), &mapped, folding);
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owned(mapped, std::free);
    std::set<std::string> words;
    std::string word;
    std::size_t letters = 0;
    const auto end_word = [&] {
        if (letters > 0) words.insert(word);
        word.clear();
        letters = 0;
    };
    for (const utf8proc_uint8_t* next = mapped; next - mapped < bytes;) {
        const auto letter = static_cast<utf8proc_int32_t>(utf8::unchecked::next(next));
        const bool is_wide = utf8proc_charwidth(letter) == 2;
        const char kind = *utf8proc_category_string(letter);
        if (is_wide || (kind != 'L' && kind != 'N')) end_word();
        if ((kind != 'L' && kind != 'N' && !(is_wide && kind == 'S')) || letters == longest) continue;
        utf8::unchecked::append(static_cast<char32_t>(letter), std::back_inserter(word));
        if (++letters >= 3 && beginnings) words.insert(word);
        if (is_wide) end_word();
    }
    end_word();
    return words;
}

}  // namespace scree::gallery
