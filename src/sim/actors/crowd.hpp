#pragma once

#include <array>
#include <vector>

#include "world.hpp"

namespace scree {

// Finds the actors near a place, by a counting sort into square buckets. It knows them as they were when it
// was sorted.
class Crowd {
public:
    void sort(const World& world);

    [[nodiscard]] int population(SpeciesId species) const { return populations_[species]; }
    // These take a bit for each species.
    [[nodiscard]] int population_of_any(std::uint64_t species) const;
    [[nodiscard]] bool has_any(std::uint64_t species) const { return (present_ & species) != 0; }

    // Visits the indices of the living actors of those species within `radius` cells, the nearest buckets
    // first. In a dense crowd it stops after a few dozen.
    template <class Visit>
    void for_each_near(Point at, int radius, std::uint64_t species, Visit visit) const {
        constexpr int most_looks = 96;
        const Rect near = buckets_of(Rect::of(at).grown(radius)).clipped(Rect::of(buckets_));
        const int own = at.x >> bucket_bits;
        int looks = 0;
        for (int turn = 0; turn < 2 * near.width(); ++turn) {
            const int column = own + (turn % 2 == 0 ? turn / 2 : -1 - turn / 2);
            for (int row = near.top; row < near.bottom && column >= near.left && column < near.right; ++row) {
                const std::size_t bucket = bucket_at({column, row});
                for (std::size_t next = starts_[bucket]; next < starts_[bucket + 1]; ++next) {
                    if (++looks > most_looks) return;
                    const Member& other = members_[next];
                    const int distance = std::max(std::abs(other.at.x - at.x), std::abs(other.at.y - at.y));
                    if ((species >> other.species & 1U) != 0 && distance <= radius)
                        visit(other.index, distance);
                }
            }
        }
    }

private:
    static constexpr int bucket_bits = 5;

    struct Member {
        Point at;
        std::uint32_t index = 0;
        SpeciesId species = 0;
    };

    static Rect buckets_of(Rect cells) {
        return Rect::between({cells.left >> bucket_bits, cells.top >> bucket_bits},
                             {cells.last().x >> bucket_bits, cells.last().y >> bucket_bits});
    }
    [[nodiscard]] std::size_t bucket_at(Point bucket) const {
        const int index = bucket.y * buckets_.width + bucket.x;
        return static_cast<std::size_t>(index);
    }

    Size buckets_;
    std::vector<std::uint32_t> starts_;
    std::vector<Member> members_;
    std::array<int, 64> populations_{};
    std::uint64_t present_ = 0;
};

}  // namespace scree
