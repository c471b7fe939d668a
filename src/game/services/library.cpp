#include "library.hpp"

#include "text.hpp"

namespace scree {

Loaded LibraryItem::load(const Catalogue& materials) const {
    return built_in != nullptr
               ? load_bytes(built_in->bytes, built_in->name, {.seed = seed, .materials = materials})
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

}  // namespace scree
