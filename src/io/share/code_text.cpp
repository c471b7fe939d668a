#include "code_text.hpp"

#include <xxhash.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "base64.hpp"
#include "compression.hpp"
#include "save/byte_parts.hpp"
#include "save/codecs.hpp"

namespace scree {
namespace {

constexpr std::string_view scheme = "scree:";
constexpr int code_version = 1;
// The head holds the version, kind and length. It fills whole base64 groups, so that it can be read alone.
constexpr std::size_t head_bytes = 6;
constexpr std::size_t check_bytes = 4;
// The limit is on the unpacked size of everything but the cells.
constexpr std::size_t most_document_bytes = std::size_t{8} << 20;

// The compressor is primed with what most documents say, which then costs next to nothing. Every code of
// version 1 needs this text unchanged.
constexpr std::string_view primer =
    R"("bodies":{"list":[{"cells":,"x":,"y":,"angle":0.0,"drawn x":,"drawn y":,"drawn angle":0.0,"resting x":,"resting y":,"resting angle":0.0,"velocity x":0.0,"velocity y":0.0,"spin":0.0,"misplaced":false,"still":0,"force x":0.0,"force y":0.0,"torque":0.0,"neighbours":0}],"members":1,"joints":[{"kind":"pin","first":{"body":0,"cell x":,"cell y":,"on terrain":false},"second":{"body":-1,"length":0.0,"spin":0.0,"phase":0.0,"impulse x":0.0,"impulse y":0.0}]}
  "definitions": "[]\ncategory = 'other'\ncolours = [ '#' ]\ndensity = \ndescription = ''\nstate = 'solid'\n",
  "commands": [
    {"tick":,"shape":"disc","at":[],"radius":,"shape":"box","from":[],"to":[],"material":"","temperature":}
  "remixes": [
    {"title":"","author":""}
  "signs": [
    {"at":[],"text":"The "},
  ],
{
  "format": 1,
  "engine": 5,
  "title": "",
  "author": "",
  "description": "",
  "width": 640,
  "height": 360,
  "seed": 0,
  "settings": {"gravity":[0.0,1.0],"edges":"solid","heat":true,"air":true,"collapse":false,"ambient":20.0},
  "state": {"tick":0,"paintings":0,"neck credit":0,"width":640,"height":360,"materials":["empty"],"planes":{"material":0}}
}
empty
battery
copper
fire
glass
ice
iron
lava
oil
plant
sand
smoke
spout
steam
stone
wall
water
wood)";

// Chat programs take base64's other signs for markup, so each is spelt as Z and a letter.
constexpr char escape = 'Z';
constexpr std::string_view escaped = "Z+/";

std::string spelt(std::string_view bytes) {
    std::string word;
    for (const char digit : to_base64(bytes)) {
        const std::size_t index = escaped.find(digit);
        word += index == std::string_view::npos ? std::string{digit}
                                                : std::string{escape, static_cast<char>('a' + index)};
    }
    return word;
}

bool is_digit_of_code(char letter) {
    return (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') ||
           (letter >= 'A' && letter <= 'Z');
}

// Passes over whatever wrapping and quoting have put between the letters.
std::string unspelt(std::string_view text, std::size_t bytes) {
    std::string digits;
    bool escaping = false;
    for (const char letter : text) {
        if (digits.size() * 3 >= bytes * 4) break;
        if (!is_digit_of_code(letter)) continue;
        if (std::exchange(escaping, false)) {
            if (letter < 'a' || letter > 'c') throw Error(damaged_code);
            digits += escaped[static_cast<std::size_t>(letter - 'a')];
        } else if (letter == escape) {
            escaping = true;
        } else {
            digits += letter;
        }
    }
    if (digits.size() * 3 < bytes * 4) throw Error("the code is cut off: copy all of it");
    return from_base64(digits);
}

std::size_t find_scheme(std::string_view text) {
    const auto same = [](char a, char b) { return std::tolower(static_cast<unsigned char>(a)) == b; };
    return static_cast<std::size_t>(
        std::search(text.begin(), text.end(), scheme.begin(), scheme.end(), same) - text.begin());
}

std::uint64_t check_of(std::string_view bytes) {
    return XXH3_64bits(bytes.data(), bytes.size()) & 0xffff'ffffU;
}

struct CodeHead {
    std::string_view letters;
    std::uint64_t version;
    Shared what;
    std::size_t length;
};

// A sentence about the game may hold the scheme too, but goes on with a space.
std::optional<std::string_view> letters_of_code(std::string_view text) {
    constexpr std::size_t least_word = 2 * head_bytes;
    for (std::size_t at = find_scheme(text); at != text.size(); at = find_scheme(text)) {
        text.remove_prefix(at + scheme.size());
        const auto word = std::ranges::find_if(text, is_digit_of_code);
        const auto end = std::find_if_not(word, text.end(), is_digit_of_code);
        if (!text.starts_with(' ') || static_cast<std::size_t>(end - word) >= least_word) return text;
    }
    return std::nullopt;
}

CodeHead head_of(std::string_view text) {
    const auto letters = letters_of_code(text);
    if (!letters) throw Error("there is no share code here");
    const std::string bytes = unspelt(*letters, head_bytes);
    std::string_view rest = bytes;
    return {*letters, take_number(rest, 1), take_number(rest, 1) == 1 ? Shared::Selection : Shared::Scene,
            take_length(rest)};
}

}  // namespace

std::string seal_code(const CodeContents& contents) {
    const auto& [what, document, cells] = contents;
    if (document.size() > most_document_bytes)
        throw Error("this scene is too much for a share code: send its file");

    std::string body;
    append_number(body, document.size());
    append_part(body, compress({reinterpret_cast<const std::uint8_t*>(document.data()), document.size()},
                               Effort::Most, primer));
    append_part(body, cells);
    body.resize((body.size() + check_bytes + 2) / 3 * 3 - check_bytes);
    std::string bytes{code_version, static_cast<char>(what)};
    append_number(bytes, head_bytes + body.size() + check_bytes);
    bytes += body;
    append_number(bytes, check_of(bytes), check_bytes);
    return std::string(scheme) + spelt(bytes);
}

bool starts_with_share_code(std::string_view text) {
    constexpr std::size_t longest_lead = 64;
    const std::string_view start = text.substr(0, longest_lead);
    const std::size_t at = find_scheme(start);
    return at != start.size() && std::ranges::none_of(start.substr(0, at), [](char letter) {
               return is_digit_of_code(letter) || letter == '{' || letter == '/';
           });
}

bool is_share_code(const std::filesystem::path& name) {
    std::error_code too_long;
    return holds_share_code(name.string()) && !std::filesystem::exists(name, too_long);
}

bool holds_share_code(std::string_view text) {
    return letters_of_code(text).has_value();
}

Shared kind_of_share_code(std::string_view text) {
    return head_of(text).what;
}

CodeContents unseal_code(std::string_view text) {
    const CodeHead head = head_of(text);
    if (head.length < head_bytes + check_bytes || head.length % 3 != 0) throw Error(damaged_code);
    const std::string bytes = unspelt(head.letters, head.length);
    std::string_view rest = bytes;
    std::string_view body = take_bytes(rest, head.length - check_bytes);
    if (take_number(rest, check_bytes) != check_of(body)) throw Error(damaged_code);
    if (head.version != code_version) throw Error("this code needs a newer Scree");

    take_bytes(body, head_bytes);
    const std::size_t size = take_length(body);
    if (size > most_document_bytes) throw Error(damaged_code);
    const std::vector<std::uint8_t> document = decompress(take_part(body), size, primer);
    return {head.what, {document.begin(), document.end()}, std::string(take_part(body))};
}

}  // namespace scree
