#include "gallery_entry.hpp"

#include <nlohmann/json.hpp>

#include "json/json_reader.hpp"
#include "text.hpp"

namespace scree {
namespace {

template <class Read>
auto read_reply(std::string_view reply, Read read) {
    try {
        Warnings unheard("");
        const JsonDocument document(reply, unheard);
        JsonFields fields(document.root());
        return read(fields);
    } catch (const Error&) {
        throw Error("its answer makes no sense. Is this the address of a Scree gallery?");
    }
}

GalleryEntry gallery_entry_in(JsonFields& fields) {
    constexpr std::size_t longest = 2000;  // bytes, or for one line, characters
    GalleryEntry entry{fields.need("id").text(), shortened(fields.need("title").text(), 100),
                       shortened(fields.need("author").text(), 60),
                       fields.need("description").text().substr(0, 4 * longest),
                       fields.need("votes").integer(0, std::numeric_limits<int>::max())};
    if (const auto marks = fields.take("marks")) {
        for (const JsonValue mark : marks->items()) entry.marks.push_back(shortened(mark.text(), 12));
        entry.marks.resize(std::min<std::size_t>(entry.marks.size(), 4));
    }
    if (const auto status = fields.take("status")) entry.status = shortened(status->text(), 12);
    if (const auto mine = fields.take("mine")) entry.is_mine = mine->truth();
    if (const auto voted = fields.take("voted")) entry.is_voted_for = voted->truth();
    return entry;
}

std::vector<GalleryEntry> gallery_entries_in(JsonValue list) {
    constexpr std::size_t most = 100;
    std::vector<GalleryEntry> entries;
    for (const JsonValue item : list.items()) {
        JsonFields fields(item);
        if (entries.size() < most) entries.push_back(gallery_entry_in(fields));
    }
    return entries;
}

}  // namespace

GalleryEntry read_gallery_entry(std::string_view reply) {
    return read_reply(reply, gallery_entry_in);
}

GalleryPage read_gallery_page(std::string_view reply) {
    return read_reply(reply, [](JsonFields& fields) {
        const auto next = fields.take("next");
        return GalleryPage{gallery_entries_in(fields.need("scenes")),
                           next && !next->node().is_null() ? next->text() : ""};
    });
}

GalleryFamily read_gallery_family(std::string_view reply) {
    return read_reply(reply, [](JsonFields& fields) {
        return GalleryFamily{gallery_entries_in(fields.need("sources")),
                             gallery_entries_in(fields.need("remixes"))};
    });
}

std::string read_gallery_error(std::string_view reply) {
    return read_reply(reply, [](JsonFields& fields) { return shortened(fields.need("error").text(), 300); });
}

}  // namespace scree
