#pragma once

#include <string>

#include "world.hpp"

// A spout or a cloner has one byte for what it pours, in its `of` plane. A melt or a heap of debris is also
// of something, so the part keeps that instead, and its part plane says in which form it comes out.
namespace scree {

enum class PouredAs : std::uint8_t { Plain, Molten, Debris };

struct Poured {
    MaterialId material = empty_id;
    PouredAs form = PouredAs::Plain;

    static Poured from(Substance substance, const MaterialTable& materials);
    static Poured in(std::uint8_t of, std::uint8_t part) {
        return {of, static_cast<PouredAs>(part & part_bits::facing)};
    }

    [[nodiscard]] Substance substance(const MaterialTable& materials) const;
    // Gives the name by which an ink would ask for it.
    [[nodiscard]] std::string name(const MaterialTable& materials) const;
    [[nodiscard]] std::uint8_t part_from(std::uint8_t before) const {
        return static_cast<std::uint8_t>((before & ~part_bits::facing) | static_cast<int>(form));
    }
};

// Names what a cell pours, or else what it is of.
std::string name_of_contents(const World& world, Point at);

}  // namespace scree
