#include "crowd.hpp"

#include <numeric>

namespace scree {

void Crowd::sort(const World& world) {
    buckets_ = buckets_of(Rect::of(world.size())).size();
    starts_.assign(static_cast<std::size_t>(buckets_.area()) + 2, 0);
    populations_ = {};
    present_ = 0;
    const auto bucket_of = [&](const Actor& actor) {
        return bucket_at(buckets_of(Rect::of(actor.feet())).first());
    };
    for (const Actor& actor : world.actors) {
        if (!actor.is_alive()) continue;
        ++starts_[bucket_of(actor) + 2];
        ++populations_[actor.species];
        present_ |= std::uint64_t{1} << actor.species;
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    members_.resize(starts_.back());
    for (std::uint32_t index = 0; const Actor& actor : world.actors) {
        if (actor.is_alive())
            members_[starts_[bucket_of(actor) + 1]++] = {actor.feet(), index, actor.species};
        ++index;
    }
}

int Crowd::population_of_any(std::uint64_t species) const {
    int total = 0;
    for (std::uint64_t rest = species & present_; rest != 0; rest &= rest - 1)
        total += populations_[static_cast<std::size_t>(std::countr_zero(rest))];
    return total;
}

}  // namespace scree
