#include "colour_table.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <span>

#include "colour.hpp"

namespace scree {
namespace {

constexpr std::array<unsigned, 3> channel_shifts{0, 8, 16};

constexpr int level_of(Colour colour, unsigned shift) {
    return static_cast<int>(colour >> shift & 255U);
}

constexpr int green_of(Colour colour) {
    return level_of(colour, 8);
}

// A cluster holds the colours that one entry will stand for.
struct Cluster {
    explicit Cluster(std::span<ColourCount> colours) : members(colours) {
        double widest = -1;
        for (const unsigned shift : channel_shifts) {
            double weights = 0;
            double sum = 0;
            double squares = 0;
            for (const ColourCount& each : members) {
                // The weight is a square root, so that a few sparks are not outvoted by the sky.
                const double weight = std::sqrt(each.pixels);
                const int level = level_of(each.colour, shift);
                weights += weight;
                sum += weight * level;
                squares += weight * level * level;
            }
            mean |= static_cast<Colour>(std::lround(sum / weights)) << shift;
            const double spread = (squares - sum * sum / weights) * colour_distance(0, 1U << shift);
            if (members.size() > 1) error += spread;
            if (spread <= widest) continue;
            widest = spread;
            cut_shift = shift;
            cut_level = sum / weights;
        }
    }

    // Cuts the cluster at its mean, keeps the lower part and returns the upper. It needs two members.
    Cluster split() {
        const auto upper = std::partition(members.begin(), members.end(), [&](const ColourCount& each) {
            return level_of(each.colour, cut_shift) < cut_level;
        });
        Cluster rest(std::span(upper, members.end()));
        *this = Cluster(std::span(members.begin(), upper));
        return rest;
    }

    std::span<ColourCount> members;
    Colour mean = opaque;
    double error = 0;
    unsigned cut_shift = 0;  // The members differ most in this channel.
    double cut_level = 0;
};

}  // namespace

ColourTable::ColourTable(std::vector<ColourCount> wanted, std::size_t most) {
    // Sorting removes the order of arrival, so that the same frames always make the same file.
    std::ranges::sort(wanted, {}, &ColourCount::colour);
    if (wanted.size() <= most) {
        for (const ColourCount& each : wanted) colours_.push_back(each.colour);
    } else {
        std::vector<Cluster> clusters{Cluster(wanted)};
        while (clusters.size() < most)
            clusters.push_back(std::ranges::max_element(clusters, {}, &Cluster::error)->split());
        for (const Cluster& cluster : clusters) colours_.push_back(cluster.mean);
    }
    std::ranges::stable_sort(colours_, {}, green_of);
}

// Searches outwards from the same green, for as long as green alone does not rule an entry out.
std::uint8_t ColourTable::nearest_to(Colour colour) const {
    const auto start = std::ranges::lower_bound(colours_, green_of(colour), {}, green_of) - colours_.begin();
    const auto count = std::ssize(colours_);
    std::ptrdiff_t best = 0;
    int least = INT_MAX;
    for (const int step : {1, -1}) {
        for (std::ptrdiff_t index = step > 0 ? start : start - 1; index >= 0 && index < count;
             index += step) {
            const Colour entry = colours_[static_cast<std::size_t>(index)];
            if (colour_distance(entry & 0xff00U, colour & 0xff00U) >= least) break;
            if (const int distance = colour_distance(entry, colour); distance < least) {
                least = distance;
                best = index;
            }
        }
    }
    return static_cast<std::uint8_t>(best);
}

ColourTable::Mix ColourTable::mix_for(Colour colour) const {
    constexpr int unseen_step = distance_of_levels(3);  // A smaller step needs no dither.
    constexpr int speckle = distance_of_levels(14);     // A dither across more would show as dots.
    const std::uint8_t first = nearest_to(colour);
    const Colour near = colours_[first];
    if (near == colour) return {first};

    Colour beyond = opaque;
    for (const unsigned shift : channel_shifts) {
        const int level = 3 * level_of(colour, shift) - 2 * level_of(near, shift);
        beyond |= static_cast<Colour>(std::clamp(level, 0, 255)) << shift;
    }
    const std::uint8_t second = nearest_to(beyond);
    const int apart = colour_distance(near, colours_[second]);
    if (apart < unseen_step || apart > speckle) return {first};
    // The law of cosines gives how far the colour lies along the line between the two entries.
    const int along = colour_distance(colour, near) + apart - colour_distance(colour, colours_[second]);
    return {first, second, static_cast<std::uint8_t>(std::clamp(8 * along / apart, 0, 8))};
}

}  // namespace scree
