#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "joint_marks.hpp"
#include "shader.hpp"
#include "sprites.hpp"

namespace scree {

// Keeps a picture of a world, a pixel a cell, by repainting the tiles that look different.
class Painter {
public:
    Painter(const World& world, Look look);

    // Says whether this painter can go on painting that world with that look.
    [[nodiscard]] bool suits(const World& world, const Look& look) const;

    // On entry `tiles` has the tiles whose cells have changed, and on return those whose pixels have. The
    // first call paints them all.
    void repaint(const World& world, TileSet& tiles, ThreadPool& pool);
    // Repaints what has changed since a painter last asked the world, and returns the repainted tiles.
    const TileSet& catch_up(World& world, ThreadPool& pool);

    [[nodiscard]] const Colour* pixel(Point at) const { return pixels_.data() + at.y * pitch() + at.x; }
    // Returns the number of pixels from one row to the next.
    [[nodiscard]] std::ptrdiff_t pitch() const { return in_whole_tiles(size_).width; }

private:
    void paint_cells(const World& world, TileSet& tiles, ThreadPool& pool);
    void follow_joints(const World& world);
    void follow_lamps(const World& world, TileSet& tiles);

    Size size_;
    std::shared_ptr<const MaterialTable> materials_;
    Look look_;
    Sky sky_;
    Shader shader_;
    std::optional<Light> light_;
    // These two have an entry for each tile, and are empty if the look has no light.
    std::vector<UnlitTile> unlit_;
    std::vector<TileRows> bare_rows_;
    LineVector<Colour> pixels_;
    TileSet changed_;
    std::vector<std::vector<JointMark>> marks_;  // by joint, as last painted
    TileSet remarked_;                           // the tiles in which the marks or the sky have changed
    std::vector<std::pair<Point, int>> lamps_;   // Each has a cell and a strength.
    Sprites sprites_;
    bool blank_ = true;
};

}  // namespace scree
