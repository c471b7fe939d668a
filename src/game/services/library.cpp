#include "library.hpp"

#include "text.hpp"

namespace scree {
namespace {

std::string_view words_after(const assets::File& built_in, std::string_view in_a_script,
                             std::string_view in_json) {
    const bool is_script = built_in.name.ends_with(".lua");
    const std::string_view opening = is_script ? in_a_script : in_json;
    const std::size_t at = built_in.bytes.find(opening);
    if (at == std::string_view::npos) return {};
    const std::string_view rest = built_in.bytes.substr(at + opening.size());
    return rest.substr(0, rest.find_first_of(is_script ? "\r\n" : "\""));
}

}  // namespace

Loaded LibraryItem::load(const Catalogue& materials) const {
    return built_in != nullptr
               ? load_bytes(built_in->bytes, built_in->name, {.seed = seed, .materials = materials})
               : scree::load(file, {.materials = materials});
}

// A script has its title and description in its first two comments. A test checks that these agree with what
// each built-in scene loads as.
std::string_view title_of(const assets::File& built_in) {
    return words_after(built_in, "-- ", R"("title": ")");
}

std::string_view description_of(const assets::File& built_in) {
    return words_after(built_in, "\n-- ", R"("description": ")");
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
