#include "painter.hpp"

#include <utility>

namespace scree {

Painter::Painter(const World& world, Look look)
    : size_(world.size()),
      materials_(world.shared_materials()),
      look_(look),
      sky_(world.settings().sky),
      shader_(world, look),
      pixels_(static_cast<std::size_t>(in_whole_tiles(size_).area())),
      changed_(size_),
      remarked_(size_) {
    if (!shader_.is_lit()) return;
    light_.emplace(size_, sky_ == Sky::Cave);
    unlit_.resize(pixels_.size() / tile_width / tile_height);
    bare_rows_.resize(unlit_.size());
}

bool Painter::suits(const World& world, const Look& look) const {
    return world.size() == size_ && &world.index() == &materials_->index() && look == look_ &&
           world.settings().sky == sky_;
}

void Painter::follow_joints(const World& world) {
    remarked_.clear();
    const auto touch = [&](const std::vector<JointMark>& marks) {
        for (const JointMark& mark : marks) remarked_.insert(Tile::of(mark.at));
    };
    const std::size_t count = look_.view == View::Normal && !look_.found ? world.body_set.joints.size() : 0;
    for (; marks_.size() > count; marks_.pop_back()) touch(marks_.back());
    marks_.resize(count);
    for (std::size_t index = 0; index < count; ++index) {
        std::vector<JointMark> fresh = marks_of(world.body_set.joints[index], world);
        if (fresh == marks_[index]) continue;
        touch(marks_[index]);
        touch(fresh);
        marks_[index] = std::move(fresh);
    }
}

// In a cave, an actor that glows lights what is round it. Its light is spread over a few blocks, so that it
// moves smoothly.
void Painter::follow_lamps(const World& world, TileSet& tiles) {
    constexpr std::size_t most_lamps = 256;
    std::vector<std::pair<Point, int>> lamps;
    for (const Actor& actor : world.actors) {
        if (sky_ != Sky::Cave || lamps.size() >= most_lamps) break;
        if (!actor.kind().glows || !actor.is_alive()) continue;
        for (Point step{0, -2}; step.y < 2; ++step.y) {
            for (step.x = -2; step.x < 2; ++step.x) {
                const Point at = actor.centre(world.stance_at(actor.feet())) + step * 2;
                if (size_.contains(at) && (actor.is_steered() || step == Point{}))
                    lamps.emplace_back(at, actor.is_steered() ? 40 : 60);
            }
        }
    }
    if (lamps == lamps_) return;
    for (const auto* const list : {&lamps, &lamps_}) {
        for (const auto& lamp : *list) tiles.insert(Tile::of(lamp.first));
    }
    lamps_ = std::move(lamps);
}

void Painter::repaint(const World& world, TileSet& tiles, ThreadPool& pool) {
    if (std::exchange(materials_, world.shared_materials()) != world.shared_materials())
        shader_.learn(*materials_);
    follow_joints(world);
    remarked_.for_each([&](Tile tile) { tiles.insert(tile); });
    TileSet uncovered(size_);
    sprites_.lift(pixels_.data(), uncovered);
    paint_cells(world, tiles, pool);
    // Marks are opaque, so it does no harm to paint again those that are still there.
    for (const std::vector<JointMark>& marks : marks_) {
        for (const JointMark& mark : marks) *(pixels_.data() + mark.at.y * pitch() + mark.at.x) = mark.colour;
    }
    tiles.insert(uncovered);
    if (look_.view != View::Flat && !look_.found)
        sprites_.draw(world, light_ && sky_ == Sky::Cave, pixels_.data(), pitch(), tiles);
}

void Painter::paint_cells(const World& world, TileSet& tiles, ThreadPool& pool) {
    const bool whole = std::exchange(blank_, false);
    if (whole) tiles.fill();
    follow_lamps(world, tiles);
    shader_.prepare(world, tiles, remarked_);
    const auto pixels_of = [&](Tile tile) {
        return pixels_.data() + tile.cells().top * pitch() + tile.cells().left;
    };
    if (!light_) {
        for_each_shared(tiles, pool,
                        [&](Tile tile) { shader_.paint(world, tile, pixels_of(tile), pitch()); });
        return;
    }
    const auto index_of = [columns = tiles.columns()](Tile tile) {
        const int index = tile.row * columns + tile.column;
        return static_cast<std::size_t>(index);
    };
    for_each_shared(tiles, pool, [&](Tile tile) {
        light_->expect(tile);
        TileSources sources;
        if (remarked_.contains(tile)) bare_rows_[index_of(tile)] = 0;
        const TileRows changed =
            shader_.shade(world, tile, unlit_[index_of(tile)], bare_rows_[index_of(tile)], sources);
        for (const auto& [at, strength] : lamps_) {
            if (!tile.cells().contains(at)) continue;
            const Point block = block_of(at - tile.cells().first());
            for (std::size_t channel = 0; channel < sources.glow.size(); ++channel) {
                constexpr std::array<int, 3> lamplight{10, 14, 16};  // blue, green, red
                std::uint16_t& sum =
                    sources.glow[channel][static_cast<std::size_t>(block.y * tile_blocks.width + block.x)];
                sum = static_cast<std::uint16_t>(std::min(sum + strength * lamplight[channel], 255 * 16));
            }
        }
        light_->set_tile(tile, sources, whole || remarked_.contains(tile) ? every_row : changed);
    });
    light_->spread(tiles, pool);
    for_each_shared(tiles, pool, [&](Tile tile) {
        light_->apply(tile, unlit_[index_of(tile)], shader_.lighting(tile), pixels_of(tile), pitch());
    });
}

const TileSet& Painter::catch_up(World& world, ThreadPool& pool) {
    changed_.clear();
    // Actors stand by the field. A world that lacks it is all awake, so building it here changes no result.
    if (world.has_field() && !world.field.is_built()) world.field.update(world, changed_);
    world.activity.collect_changes(Watcher::Painter, changed_);
    if (shows_air(look_.view) || look_.view == View::Speed) {
        world.activity.collect_changes(Watcher::AirPainter, changed_);
        changed_ = changed_.grown({1, 1});  // a cell's colour comes from the blocks around it
    }
    repaint(world, changed_, pool);
    return changed_;
}

}  // namespace scree
