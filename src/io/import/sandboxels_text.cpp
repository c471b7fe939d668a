#include "sandboxels_text.hpp"

#include <utf8.h>

#include <array>
#include <charconv>

#include "colour.hpp"
#include "file_limits.hpp"
#include "messages.hpp"

namespace scree::sandboxels {
namespace {

// Holds the text that each Latin-1 code point stands for, if any.
using Fragments = std::array<std::string_view, 256>;

Fragments fragments_of(int version) {
    Fragments fragments;
    fragments[U'×'] = ",0";
    fragments[U'³'] = ",0,0,0";
    fragments[U'°'] = ",0,0,0,0,0,0,0,0,0";
    fragments[U'¤'] = "],[";
    fragments[U'¶'] = R"({")";
    fragments[U'»'] = R"(":")";
    fragments[U'¼'] = R"(":)";
    fragments[U'§'] = R"(,")";
    fragments[U'½'] = "},";
    fragments[U'¸'] = R"("},{")";
    fragments[U'®'] = R"("}],[)";
    fragments[U'¥'] = ":true";
    fragments[U'¡'] = ":false";
    fragments[U'¾'] = R"(":true,")";
    fragments[U'©'] = R"(element":")";
    fragments[U'¦'] = R"("},{"element":")";
    if (version >= 2) {
        fragments[U'º'] = "rgb(";
        fragments[U'ª'] = ")\"},{\"";
    }
    return fragments;
}

std::size_t most_text_for(std::size_t packed_bytes, Size grid) {
    // Only empty cells and the frames of full ones are packed to less than half.
    constexpr std::size_t frame_bytes = 16;
    constexpr std::size_t slack = 4096;
    const auto cells = std::min(static_cast<std::size_t>(grid.area()), limits::json_values / 2);
    return std::max(2 * packed_bytes, packed_bytes + cells * frame_bytes) + slack;
}

}  // namespace

std::string unpacked(std::string_view packed, int version, Size grid) {
    const Fragments fragments = fragments_of(version);
    const std::size_t most = most_text_for(packed.size(), grid);
    std::string text;
    // The JSON parser has already found the text to be valid UTF-8.
    for (const char* next = packed.data(); next != packed.data() + packed.size();) {
        const char* const start = next;
        const char32_t code = utf8::unchecked::next(next);
        text += code < fragments.size() && !fragments[code].empty() ? fragments[code]
                                                                    : std::string_view(start, next);
        if (text.size() > most) {
            throw Error(fmt::format("this unpacks to more than {}x{} cells can need, or than {} values",
                                    grid.width, grid.height, limits::json_values));
        }
    }
    return text;
}

std::optional<Colour> colour_from(std::string_view text) {
    const char* const end = text.data() + text.size();
    Colour colour = 0;
    if (text.starts_with('#')) {
        if (text.size() != 7 || std::from_chars(text.data() + 1, end, colour, 16).ptr != end)
            return std::nullopt;
        return colour | opaque;
    }
    if (!text.starts_with("rgb(") && !text.starts_with("rgba(")) return std::nullopt;
    const char* next = text.data() + text.find('(') + 1;
    for (int channel = 0; channel < 3; ++channel) {
        next = std::find_if(next, end, [](char letter) { return letter != ',' && letter != ' '; });
        const std::string number(next, std::find(next, end, ','));
        char* after = nullptr;
        const double value = std::strtod(number.c_str(), &after);
        if (after == number.c_str() || std::isnan(value)) return std::nullopt;
        colour = colour << 8U | static_cast<Colour>(std::lround(std::clamp(value, 0.0, 255.0)));
        next += after - number.c_str();
    }
    return colour | opaque;
}

}  // namespace scree::sandboxels
