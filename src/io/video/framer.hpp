#pragma once

#include "painter.hpp"
#include "scree/sandbox.hpp"
#include "sign_layer.hpp"

namespace scree {

// A framing says what a recording shows of a world, and how.
struct Framing {
    // Returns a frame's size in pixels. Throws Error if that is past the limit for a picture.
    [[nodiscard]] Size size() const;
    [[nodiscard]] Size unchecked_size() const;
    // Returns the cells that are shown of a world of that size.
    [[nodiscard]] Rect view_of(Size cells) const { return cells == world ? crop : Rect::of(cells); }
    // Throws Error unless the crop lies within the world.
    void check_crop() const;
    friend bool operator==(const Framing&, const Framing&) = default;

    Size world;  // The crop was chosen for a world of this size.
    Rect crop;
    int scale = 1;  // pixels a cell
    Look look{};
    bool signs = false;
    int shrink = 1;                   // cells a pixel, each way, for a world that is too large at scale 1
    FaceFinder find_faces = nullptr;  // Signs borrow letters from these.
};

// Draws frames of one size. While the world has another size than the framing's, it is shown whole.
class Framer {
public:
    explicit Framer(const Framing& framing) : framing_(framing) {}

    [[nodiscard]] const Framing& framing() const { return framing_; }
    // Repaints only what has changed, so no other painter may follow this sandbox.
    const Picture& draw(Sandbox& sandbox);

private:
    // Returns where the world stands in the frame.
    Rect draw_whole(Size world);

    Framing framing_;
    std::optional<Painter> painter_;
    SignLayer signs_;
    Picture frame_;
};

}  // namespace scree
