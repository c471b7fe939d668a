#include "powder_toy_signs.hpp"

#include <fmt/core.h>

namespace scree::powder_toy {
namespace {

// Reduces a link or a button, such as {c:123|Part two}, to its caption.
std::string_view caption_of(std::string_view sign) {
    const std::size_t bar = sign.find('|');
    const bool is_link = std::ranges::any_of(std::array{"{c:", "{t:", "{s:", "{b|"},
                                             [&](const char* start) { return sign.starts_with(start); });
    if (!is_link || bar == std::string_view::npos || !sign.ends_with('}')) return sign;
    return sign.substr(bar + 1, sign.size() - bar - 2);
}

std::string with_readouts(std::string text) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 6> readouts{
        {{"{t}", "{temperature}"},
         {"{temp}", "{temperature}"},
         {"{aheat}", "{temperature}"},
         {"{p}", "{pressure}"},
         {"{pres}", "{pressure}"},
         {"{type}", "{material}"}}};
    for (const auto& [theirs, ours] : readouts) {
        for (std::size_t at = text.find(theirs); at != std::string::npos; at = text.find(theirs, at))
            text.replace(at, theirs.size(), ours);
    }
    return text;
}

}  // namespace

void place_signs(const BsonDocument& save, Size size, WorldBuilder& builder, Notes& notes) {
    const BsonDocument signs = save.contents("signs");
    const std::size_t kept = std::min(signs.entries().size(), limits::signs);
    bool were_live = false;
    for (const BsonDocument::Entry& entry : std::span(signs.entries()).first(kept)) {
        const BsonDocument sign = entry.contents();
        const Point at{std::clamp(sign.whole("x").value_or(0), 0, size.width - 1),
                       std::clamp(sign.whole("y").value_or(0), 0, size.height - 1)};
        const std::string text =
            sound_text(with_readouts(sound_text(caption_of(sign.text("text")), limits::sign_length)),
                       limits::sign_length);
        if (!text.empty()) builder.put(Sign{at, text});
        were_live = were_live || caption_of(sign.text("text")) != sign.text("text");
    }
    if (were_live) notes.emplace_back("signs that were links or buttons are plain text here");
    if (kept < signs.entries().size())
        notes.push_back(fmt::format("only the first {} signs were kept", kept));
}

}  // namespace scree::powder_toy
