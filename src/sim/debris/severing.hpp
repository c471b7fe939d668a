#pragma once

#include "ledge_flood.hpp"
#include "terrain_masks.hpp"

namespace scree {

// A piece that never had support loses nothing to the player's hand. To nature it loses all but its largest
// part.
enum class Cutter : std::uint8_t { Hand, Nature };

// Works out which terrain the world's cuts have parted from what held it, and marks that as loosened.
class Severing {
public:
    explicit Severing(Size world) : masks_(world), now_(world), before_(world), own_(world) {}

    // Clears the cuts.
    void run(World& world, Cutter cutter);

private:
    // A part is joined to nothing that holds it. Its ledges are in `now_`.
    struct Part {
        std::span<RowStretch> ledges(LedgeFlood& flood) const {
            return flood.ledges().subspan(begin, end - begin);
        }

        std::size_t begin = 0;
        std::size_t end = 0;
        std::size_t cells = 0;
        bool is_undermined = false;  // Powder has been dug from under it.
        std::size_t whole = 0;       // The parts of one piece share this index into `wholes_`.
    };
    // A whole is a piece as it was before the cuts.
    struct Whole {
        bool was_held = false;
        std::size_t largest = 0;  // the index of its largest part
    };

    void find_parts(const World& world);
    void find_wholes(const World& world);
    bool flood(const World& world, LedgeFlood& flood, Point start, bool with_cuts);
    // Says whether the piece stands on a bed of powder that it does not itself carry.
    bool is_bedded(const World& world, std::span<const RowStretch> ledges, bool with_cuts);

    TerrainMasks masks_;
    LedgeFlood now_;
    LedgeFlood before_;
    CellSet own_;
    std::vector<Part> parts_;
    std::vector<Whole> wholes_;
};

// Does the same for a caller that keeps no `Severing`.
void loosen_what_is_cut_off(World& world, Cutter cutter);

}  // namespace scree
