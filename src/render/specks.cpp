#include "specks.hpp"

#include <numeric>

namespace scree {

void Specks::update(const World& world, bool with_streaks, TileSet& tiles) {
    if (world.particles.empty() && specks_.empty()) return;
    tiles.insert(shown_);
    shown_.clear();
    unsorted_.clear();
    for (std::uint32_t index = 0; const Particle& particle : world.particles) {
        const float speed = particle.velocity.length();
        const bool is_cinder = particle.substance.id < world.materials().first_heavy();
        const auto length = is_cinder && (speed < 1 || !with_streaks) ? 0U
                            : with_streaks ? 1 + static_cast<unsigned>(std::min(speed / 2.5F, 3.F))
                                           : 1U;
        for (unsigned behind = 0; behind < length; ++behind) {
            const Point at =
                (particle.at - particle.velocity * (behind == 0 ? 0 : static_cast<float>(behind) / speed))
                    .cell();
            if (world.size().contains(at)) unsorted_.push_back({at, index, behind});
        }
        ++index;
    }
    // This is a counting sort.
    starts_.assign(word_of({0, world.size().height}) + 2, 0);
    for (const Speck& speck : unsorted_) ++starts_[word_of(speck.at) + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    specks_.resize(unsorted_.size());
    for (const Speck& speck : unsorted_) {
        specks_[starts_[word_of(speck.at) + 1]++] = speck;
        shown_.insert(Tile::of(speck.at));
    }
    tiles.insert(shown_);
}

std::span<const Specks::Speck> Specks::in_row(Point first) const {
    if (specks_.empty()) return {};
    const std::size_t word = word_of(first);
    return std::span(specks_).subspan(starts_[word], starts_[word + 1] - starts_[word]);
}

}  // namespace scree
