#pragma once

#include <span>
#include <string_view>

// These files are compiled into the program, so that it works from any folder.
namespace scree::assets {

struct File {
    std::string_view name;
    std::string_view bytes;
};

std::span<const File> materials();
std::span<const File> species();
// The examples have movement rules, and are starting points for a player's own materials.
std::span<const File> example_materials();
// The scenes are in menu order. The game opens on the first.
std::span<const File> scenes();
// The puzzles are in playing order. Each is named after its title.
std::span<const File> puzzles();
// The games are scripts. The Descent comes first.
std::span<const File> games();
std::span<const File> stamps();
std::span<const File> bench_scenes();
std::span<const File> mappings();
// The manual's annotated list of what a script can use is also the game's own reference.
std::span<const File> script_reference();
std::span<const File> icon();
std::span<const File> gallery_style();
// The fonts are regular, bold and icons, in that order.
std::span<const File> fonts();

}  // namespace scree::assets
