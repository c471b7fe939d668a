#pragma once

#include <string>
#include <vector>

// Reads a gallery's replies, which may be anything. Each function throws Error if one makes no sense.
namespace scree {

struct GalleryEntry {
    std::string id;
    std::string title;
    std::string author;
    std::string description;
    int votes = 0;
    std::vector<std::string> marks{};
    std::string status = "shown";
    bool is_mine = false;
    bool is_voted_for = false;
};

struct GalleryPage {
    std::vector<GalleryEntry> entries;
    std::string next;  // The last page has no cursor.
};

struct GalleryFamily {
    std::vector<GalleryEntry> sources;
    std::vector<GalleryEntry> remixes;
};

GalleryEntry read_gallery_entry(std::string_view reply);
GalleryPage read_gallery_page(std::string_view reply);
GalleryFamily read_gallery_family(std::string_view reply);
std::string read_gallery_error(std::string_view reply);

}  // namespace scree
