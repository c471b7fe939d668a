#include "library.hpp"

#include "disk.hpp"
#include "pictures.hpp"

namespace scree {
namespace {

bool is_example(const LibraryItem& item) {
    return std::ranges::any_of(assets::scenes(),
                               [&](const assets::File& file) { return &file == item.built_in; });
}

Preview preview_of(const LibraryItem& item, const Catalogue& materials) {
    if (item.built_in == nullptr) {
        const std::string bytes = read_file(item.file);
        if (looks_like_save(bytes)) return preview_of_save(bytes);
    }
    Sandbox sandbox = item.load(materials).sandbox;
    // An example shows best once it is under way.
    constexpr int lively_tick = 150;
    for (int tick = 0; tick < lively_tick && is_example(item); ++tick) sandbox.step();
    return {sandbox.about(), thumbnail(sandbox.world(), thumbnail_side)};
}

}  // namespace

Loaded LibraryItem::load(const Catalogue& materials) const {
    return built_in != nullptr ? load_bytes(built_in->bytes, built_in->name, {.materials = materials})
                               : scree::load(file, {.materials = materials});
}

std::vector<LibraryItem> items_of(std::span<const assets::File> built_in) {
    std::vector<LibraryItem> items;
    for (const assets::File& file : built_in)
        items.push_back({folded(file.name.substr(0, file.name.rfind('.'))), &file});
    return items;
}

std::vector<LibraryItem> items_of(const std::vector<std::filesystem::path>& files) {
    std::vector<LibraryItem> items;
    for (const auto& file : files) {
        std::error_code gone;
        const auto written = std::filesystem::last_write_time(file, gone);
        if (!gone) items.push_back({file.stem().string(), nullptr, file, written});
    }
    return items;
}

void Library::use(Catalogue materials) {
    materials_ = std::make_shared<const Catalogue>(std::move(materials));
}

const Library::Card& Library::card_of(const LibraryItem& item) {
    const auto [entry, is_new] = cards_.try_emplace({item.built_in, item.file, item.written});
    Card& card = entry->second;
    if (!is_new) return card;
    (is_example(item) ? player_ : reader_).add([materials = materials_, item, &card] {
        try {
            card.preview = preview_of(item, *materials);
        } catch (const std::exception& error) {
            card.problem = error.what();
        }
        card.ready = true;
    });
    return card;
}

}  // namespace scree
