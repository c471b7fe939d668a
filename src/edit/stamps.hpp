#pragma once

#include "snapshot.hpp"

// Blocks of cells, turned and shrunk.
namespace scree {

enum class Turn : std::uint8_t { Clockwise, Anticlockwise, LeftToRight, TopToBottom };

// Speeds, facings, headings and signs turn with the cells.
Stamp turned(const Snapshot& stamp, Turn turn, const MaterialTable& materials);

// Pasted over all, it erases.
Stamp blank_stamp(Size size);

// One cell of every four; a solid if there is one, so that thin walls still hold.
Snapshot halved(const World& world);
constexpr Size halved(Size size) {
    return {(size.width + 1) / 2, (size.height + 1) / 2};
}

// The same world with another table, which has all its materials.
World remade(const World& world, std::shared_ptr<const MaterialTable> materials);

// The stamp alone in a world of its size.
World world_of(const Snapshot& stamp, std::shared_ptr<const MaterialTable> materials);

}  // namespace scree
