#include "shatter.hpp"

#include "bodies/membership.hpp"
#include "body_shape.hpp"

namespace scree {

void shatter_body(World& world, int index, Vec blow) {
    constexpr std::size_t cells_a_shard = 45;
    const Body& body = world.body_set[index];
    const std::vector<Member>& members = body.members;
    const Dice dice = world.dice(Purpose::Bodies).turn(static_cast<std::uint64_t>(index));
    std::vector<Vec> seeds(std::clamp<std::size_t>(members.size() / cells_a_shard, 3, 24));
    for (int turn = 0; Vec & seed : seeds) {
        const auto draw = [&](int side) { return members[dice.roll({turn, side}) % members.size()]; };
        const auto distance = [&](const Member& each) { return (Vec::of(each.at) - blow).length(); };
        seed = Vec::of(std::ranges::min(draw(0), draw(1), {}, distance).own);
        ++turn;
    }
    // Each cell is labelled with its nearest seed (a Voronoi diagram). The box also covers the cells below
    // and to the right of the body's.
    const Rect box = body.shape->filled.area();
    Patch shards;
    shards.reset(box);
    std::vector<float> nearest;
    for (int y = box.top; y < box.bottom; ++y) {
        nearest.assign(static_cast<std::size_t>(box.width()), std::numeric_limits<float>::max());
        float* const least = nearest.data();
        std::uint8_t* const row = &shards[{box.left, y}];
        for (std::uint8_t shard = 0; const Vec seed : seeds) {
            for (int x = 0, width = box.width(); x < width; ++x) {
                const Vec apart = Vec::of({box.left + x, y}) - seed;
                row[x] = dot(apart, apart) < least[x] ? shard : row[x];
                least[x] = std::min(least[x], dot(apart, apart));
            }
            ++shard;
        }
    }
    // Each cell of a crack is a shard of its own, and so too small to last.
    std::vector<int> labels;
    for (const Member& each : members) {
        const int shard = shards[each.own];
        const bool cracks =
            shard != shards[each.own + Point{1, 0}] || shard != shards[each.own + Point{0, 1}];
        labels.push_back(cracks ? -1 - static_cast<int>(labels.size()) : shard);
    }
    const int first = world.body_set.count();
    break_up(world, index, pieces_of(members, labels));
    for (int shard = first; shard < world.body_set.count(); ++shard) {
        Body& piece = world.body_set[shard];
        const Vec away = Vec::of(piece.bounds.middle()) - blow;
        piece.velocity = piece.velocity + away * (0.8F / std::max(away.length(), 1.F));
    }
}

}  // namespace scree
