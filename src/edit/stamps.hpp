#pragma once

#include "snapshot.hpp"

// These functions turn, shrink and rebuild blocks of cells.
namespace scree {

enum class Turn : std::uint8_t { Clockwise, Anticlockwise, LeftToRight, TopToBottom };

// Speeds, facings, headings and signs turn with the cells.
Stamp turned(const Snapshot& stamp, Turn turn, const MaterialTable& any_table);

// Returns an empty stamp, which erases when pasted with Cover::All.
Stamp blank_stamp(Size size);

// Keeps one cell of every four. It picks a solid if there is one, so that thin walls still hold.
Snapshot halved(const World& world);
constexpr Size halved(Size size) {
    return {(size.width + 1) / 2, (size.height + 1) / 2};
}

// Rebuilds the world with another material table, which must have all its materials.
World remade(const World& world, std::shared_ptr<const MaterialIndex> materials);

// Makes a world of the stamp's size that holds only the stamp.
World world_of(const Snapshot& stamp, std::shared_ptr<const MaterialTable> materials);

}  // namespace scree
