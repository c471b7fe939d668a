#include "shatter.hpp"

#include "membership.hpp"

namespace scree {

void shatter_body(World& world, int index, Vec blow) {
    constexpr std::size_t cells_a_shard = 45;
    const Body& body = world.rig[index];
    const std::vector<Member>& members = body.members;
    const Dice dice = world.dice(Purpose::Bodies).turn(static_cast<std::uint64_t>(index));
    std::vector<Vec> seeds(std::clamp<std::size_t>(members.size() / cells_a_shard, 3, 24));
    for (int turn = 0; Vec & seed : seeds) {
        const auto draw = [&](int side) { return members[dice.roll({turn, side}) % members.size()]; };
        const auto distance = [&](const Member& each) { return (Vec::of(each.at) - blow).length(); };
        seed = Vec::of(std::ranges::min(draw(0), draw(1), {}, distance).own);
        ++turn;
    }
    const auto shard_at = [&](Point own) {
        const auto distance = [&](Vec seed) { return (seed - Vec::of(own)).length(); };
        return static_cast<int>(std::ranges::min_element(seeds, {}, distance) - seeds.begin());
    };
    // Each cell of a crack is a shard of its own, and so too small to last.
    std::vector<int> labels;
    for (const Member& each : members) {
        const int shard = shard_at(each.own);
        const bool cracks =
            shard != shard_at(each.own + Point{1, 0}) || shard != shard_at(each.own + Point{0, 1});
        labels.push_back(cracks ? -1 - static_cast<int>(labels.size()) : shard);
    }
    const int first = world.rig.count();
    break_up(world, index, pieces_of(members, labels));
    for (int shard = first; shard < world.rig.count(); ++shard) {
        Body& piece = world.rig[shard];
        const Vec away = Vec::of(piece.bounds.middle()) - blow;
        piece.velocity = piece.velocity + away * (0.8F / std::max(away.length(), 1.F));
    }
}

}  // namespace scree
