#include "text_search.hpp"

#include <utf8.h>

#include <algorithm>

#include "text.hpp"

namespace scree {
namespace {

char32_t in_lower_case(char32_t code) {
    const auto within = [code](char32_t first, char32_t last) { return code >= first && code <= last; };
    if ((within(U'À', U'Þ') && code != U'×') || within(U'Α', U'Ϋ') || within(U'А', U'Я')) return code + 0x20;
    if (within(U'Ѐ', U'Џ')) return code + 0x50;
    if (code == U'İ') return U'i';
    // In these ranges, each capital is followed by its small letter.
    if (within(U'Ā', U'ķ') || within(U'Ŋ', U'ŷ') || within(U'Ș', U'ț') || within(U'Ѡ', U'ҁ') ||
        within(U'Ҋ', U'ҿ') || within(U'Ӑ', U'ԯ') || within(U'Ḁ', U'ẕ') || within(U'Ạ', U'ỿ'))
        return code | 1U;
    if (within(U'Ĺ', U'ň') || within(U'Ź', U'ž') || within(U'Ӂ', U'ӎ')) return code + (code & 1U);
    constexpr std::u32string_view strays = U"ŸƠƯΆΈΉΊΌΎΏς";
    constexpr std::u32string_view their_forms = U"ÿơưάέήίόύώσ";
    const std::size_t stray = strays.find(code);
    return stray == std::u32string_view::npos ? code : their_forms[stray];
}

bool is_part_of_a_word(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9') || (byte & 0x80) != 0;
}

// `fits` is given the text that follows each place at which a word begins with `start`.
template <class Fits>
bool any_word_start(std::string_view text, std::string_view start, Fits fits) {
    for (std::size_t at = text.find(start); at != std::string_view::npos; at = text.find(start, at + 1)) {
        if ((at == 0 || !is_part_of_a_word(text[at - 1])) && fits(text.substr(at + start.size())))
            return true;
    }
    return false;
}

}  // namespace

std::string search_form(std::string_view text) {
    std::string plain = folded(text);
    if (code_points(plain) == plain.size() || !utf8::is_valid(plain)) return plain;
    std::string lowered;
    for (auto next = plain.begin(); next != plain.end();)
        utf8::append(in_lower_case(utf8::unchecked::next(next)), lowered);
    return lowered;
}

bool has_word_starting(std::string_view text, std::string_view start) {
    return any_word_start(text, start, [](std::string_view /*rest*/) { return true; });
}

bool has_whole_word(std::string_view text, std::string_view word) {
    return any_word_start(text, word, [](std::string_view rest) {
        if (rest.starts_with('s')) rest.remove_prefix(1);
        return rest.empty() || !is_part_of_a_word(rest.front());
    });
}

bool is_mistyped(std::string_view typed, std::string_view word) {
    // One edit turns a short word into many real ones, as "horse" into "hose", so there only a swap counts.
    constexpr std::size_t long_word = 6;
    if (typed.size() < 4 || word.empty() || typed.front() != word.front()) return false;
    return (typed.size() >= long_word || std::ranges::is_permutation(typed, word)) &&
           edit_distance(typed, word) <= 1;
}

}  // namespace scree
