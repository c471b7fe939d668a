#pragma once

#include <span>
#include <string_view>

// Files compiled into the program, so that it works from any folder.
namespace scree::assets {

struct File {
    std::string_view name;
    std::string_view bytes;
};

std::span<const File> materials();
// Materials with movement rules, to start from.
std::span<const File> example_materials();
// In menu order. The game opens on the first.
std::span<const File> scenes();
// From the easiest. Each is named after its title.
std::span<const File> puzzles();
std::span<const File> stamps();
std::span<const File> bench_scenes();
std::span<const File> mappings();
std::span<const File> icon();
// Regular, bold, icons.
std::span<const File> fonts();

}  // namespace scree::assets
