#pragma once

#include <array>
#include <vector>

#include "threads/thread_pool.hpp"
#include "world.hpp"

namespace scree {

// Works out the light in a cave, where solids cast shadows. Light is swept across a coarse grid in 32
// directions (the method of discrete ordinates), so the cost does not grow with the number of lights.
class Shadows {
public:
    // Holds a number for each block of a world in whole tiles, in rows that are `stride` apart.
    template <class Value>
    struct Layer {
        Value* first;
        std::ptrdiff_t stride;
    };
    // Holds a number for each spot of the coarse grid, with a border of one.
    struct Sheet {
        Sheet() = default;
        explicit Sheet(Size spots)
            : size(spots), values(static_cast<std::size_t>((spots.width + 2) * (spots.height + 2))) {}
        float* row(int y) { return values.data() + (y + 1) * (size.width + 2) + 1; }
        [[nodiscard]] const float* row(int y) const { return values.data() + (y + 1) * (size.width + 2) + 1; }

        Size size;
        std::vector<float> values;
    };

    explicit Shadows(Size blocks);

    // `glows` has the blocks' sums of blue, green and red, and `blocking` their counts of opaque cells.
    void cast(std::array<Layer<const std::uint16_t>, 3> glows, Layer<const std::uint16_t> blocking,
              ThreadPool& pool);
    // Fills in one channel's levels, from 0 to 255, for a row of blocks.
    void levels_of(std::size_t channel, int y, std::uint8_t* levels) const;

private:
    struct Channel {
        Sheet glow;
        Sheet light;
        Sheet glow_turned;
        Sheet light_turned;
    };

    void gather(Layer<const std::uint16_t> layer, Sheet& sheet) const;
    void cast(Channel& channel) const;

    Size blocks_;
    int shift_ = 0;  // A spot is two to this power blocks wide.
    Sheet clearness_;
    Sheet clearness_turned_;
    std::array<Channel, 3> channels_;
};

// Adds to `light` what travels down and up the sheet, within 45 degrees.
void sweep_light(const Shadows::Sheet& glow, const Shadows::Sheet& clearness, Shadows::Sheet& light);

}  // namespace scree
