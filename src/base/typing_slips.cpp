#include "typing_slips.hpp"

#include <fmt/format.h>
#include <utf8.h>

namespace scree {
namespace {

constexpr std::u32string_view curly_quotes = U"“”„‟‘’‚‛«»″′";
constexpr std::u32string_view long_dashes = U"\u2010\u2011\u2012\u2013\u2014\u2212";
constexpr std::u32string_view odd_spaces =
    U"\u00a0\u00ad\u2002\u2003\u2007\u2009\u200a\u200b\u200c\u200d\u200e\u200f\u2028\u202f\u2060\u3000\ufeff";

bool is_among(std::u32string_view letters, char32_t letter) {
    return letters.find(letter) != std::u32string_view::npos;
}

std::optional<std::string> advice_on(char32_t letter) {
    constexpr char32_t full_width_shift = 0xfee0;  // offset from ASCII
    std::string shown;
    utf8::append(letter, shown);
    if (is_among(curly_quotes, letter))
        return fmt::format("{} is a curly (smart) quote: type a straight \" in its place", shown);
    if (is_among(long_dashes, letter)) return fmt::format("{} is a dash: type a plain - in its place", shown);
    if (is_among(odd_spaces, letter)) {
        return fmt::format(
            "there is a no-break or invisible space, U+{:04X}: type a plain space in its place",
            std::uint32_t{letter});
    }
    if (letter > full_width_shift + ' ' && letter <= full_width_shift + '~') {
        return fmt::format("{} is a full-width sign: type a plain {} in its place", shown,
                           static_cast<char>(letter - full_width_shift));
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::string> typing_slip_at(std::string_view line, std::size_t offset) {
    if (line.starts_with("```")) return "remove the lines of ``` around the text";
    if (!utf8::is_valid(line)) return "the file is in another encoding: save it as UTF-8";
    // A parser notices some slips only a letter or a word later, so the nearest one before it counts too.
    const std::size_t word = line.substr(0, offset).find_last_of(" \t,:=[]{}\"") + 1;
    std::optional<std::string> advice;
    for (auto next = line.begin();
         next != line.end() && static_cast<std::size_t>(next - line.begin()) <= offset;) {
        const char32_t letter = utf8::unchecked::next(next);
        if (letter < 0x80) continue;
        const bool is_in_this_word = static_cast<std::size_t>(next - line.begin()) > word;
        // After a curly quote that was meant to close a text, the error can be anywhere in the line.
        const bool should_close =
            is_among(curly_quotes, letter) &&
            (next == line.end() || std::string_view(",:]}\r").find(*next) != std::string_view::npos);
        if (auto found = is_in_this_word || should_close ? advice_on(letter) : std::nullopt)
            advice = std::move(found);
    }
    return advice;
}

}  // namespace scree
