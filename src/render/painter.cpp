#include "painter.hpp"

#include <utility>

namespace scree {

Painter::Painter(const World& world, Look look)
    : size_(world.size()),
      materials_(world.shared_materials()),
      look_(look),
      shader_(*materials_, look),
      pixels_(static_cast<std::size_t>(in_whole_tiles(size_).area())),
      changed_(size_) {
    if (!shader_.is_lit()) return;
    light_.emplace(size_);
    unlit_.resize(pixels_.size());
}

bool Painter::suits(const World& world, const Look& look) const {
    return world.size() == size_ && world.shared_materials() == materials_ && look == look_;
}

void Painter::repaint(const World& world, TileSet& tiles, ThreadPool& pool) {
    if (std::exchange(blank_, false)) tiles.fill();
    const auto start_of = [&](Tile tile) { return tile.cells().top * pitch() + tile.cells().left; };
    for_each_shared(tiles, pool, [&](Tile tile) {
        TileSources sources;
        shader_.shade(world, tile, (light_ ? unlit_ : pixels_).data() + start_of(tile), pitch(), sources);
        if (light_) light_->set_sources(tile, sources);
    });
    if (!light_) return;
    light_->spread(tiles, pool);
    for_each_shared(tiles, pool, [&](Tile tile) {
        light_->apply(tile, unlit_.data() + start_of(tile), pixels_.data() + start_of(tile), pitch());
    });
}

const TileSet& Painter::catch_up(World& world, ThreadPool& pool) {
    changed_.clear();
    world.activity.collect_changes(Watcher::Painter, changed_);
    if (shows_air(look_.view)) {
        world.activity.collect_changes(Watcher::AirPainter, changed_);
        changed_ = changed_.grown({1, 1});  // a cell's colour comes from the blocks around it
    }
    repaint(world, changed_, pool);
    return changed_;
}

}  // namespace scree
