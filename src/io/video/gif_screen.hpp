#pragma once

#include <optional>
#include <vector>

#include "rect.hpp"
#include "scree/picture.hpp"

namespace scree {

// A patch is what a GIF's frame lays over those before it.
struct GifPatch {
    // Returns a patch that changes nothing.
    static GifPatch blank() { return {{0, 0, 1, 1}, {}, 0, {0}}; }

    Rect area;
    std::vector<Colour> colours;
    std::optional<std::uint8_t> clear;  // The transparent index comes after the colours.
    std::vector<std::uint8_t> indices;  // The pixels go row by row.
};

// Follows what a viewer shows, to find the least that brings it to each new frame.
//
// A frame of 256 colours or fewer is reached exactly. For a richer one, the patch's colours are spent on the
// pixels that are visibly wrong, and a pixel changes only for the better: what stands still never flickers,
// and within a few frames has far more than 256 colours.
class GifScreen {
public:
    // Once in this many frames, pixels that have come to rest are put right however slight their error. Smoke
    // and glow would otherwise leave stains on the sky.
    static constexpr std::uint64_t frames_a_tidying = 4;

    // Dither goes by squares of `scale` pixels, which keeps cells whole and packs far better.
    GifScreen(Size size, int scale) : size_(size), scale_(scale) {}

    GifPatch patch_to(const Picture& frame);

private:
    Size size_;
    int scale_;
    std::vector<Colour> shown_;  // The vector is empty before the first frame.
    std::vector<Colour> at_last_tidying_;
    std::uint64_t frames_ = 0;
};

}  // namespace scree
