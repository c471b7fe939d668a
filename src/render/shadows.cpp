#include "shadows.hpp"

namespace scree {
namespace {

using Sheet = Shadows::Sheet;

template <class Combine>
void transpose(const Sheet& from, Sheet& to, Combine combine) {
    for (int y = 0; y < to.size.height; ++y) {
        float* const row = to.row(y);
        for (int x = 0; x < to.size.width; ++x) row[x] = combine(row[x], from.row(x)[y]);
    }
}

void transpose(const Sheet& from, Sheet& to) {
    transpose(from, to, [](float /*old*/, float value) { return value; });
}

}  // namespace

Shadows::Shadows(Size blocks) : blocks_(blocks) {
    constexpr std::int64_t most_spots = 16'000;
    while (blocks.area() >> (2 * shift_) > most_spots) ++shift_;
    const Size spots{((blocks.width - 1) >> shift_) + 1, ((blocks.height - 1) >> shift_) + 1};
    const Size turned{spots.height, spots.width};
    clearness_ = Sheet(spots);
    clearness_turned_ = Sheet(turned);
    channels_.fill({Sheet(spots), Sheet(spots), Sheet(turned), Sheet(turned)});
}

void Shadows::gather(Layer<const std::uint16_t> layer, Sheet& sheet) const {
    std::vector<int> sums(static_cast<std::size_t>(sheet.size.width << shift_));
    for (int y = 0; y < sheet.size.height; ++y) {
        std::ranges::fill(sums, 0);
        for (int line = y << shift_; line < std::min((y + 1) << shift_, blocks_.height); ++line) {
            const std::uint16_t* const row = layer.first + line * layer.stride;
            std::transform(row, row + blocks_.width, sums.begin(), sums.begin(), std::plus{});
        }
        for (std::size_t width = sums.size() / 2; std::cmp_greater_equal(width, sheet.size.width);
             width /= 2) {
            for (std::size_t x = 0; x < width; ++x) sums[x] = sums[2 * x] + sums[2 * x + 1];
        }
        std::transform(sums.begin(), sums.begin() + sheet.size.width, sheet.row(y),
                       [](int sum) { return static_cast<float>(sum); });
    }
}

void Shadows::cast(Channel& channel) const {
    // So much light gives half the greatest level. A torch gives it about 50 cells away.
    const auto half_lit = static_cast<float>(1100 << shift_);
    std::ranges::transform(channel.glow.values, channel.light.values.begin(),
                           [](float glow) { return 8 * glow; });
    std::ranges::fill(channel.light_turned.values, 0.F);
    transpose(channel.glow, channel.glow_turned);
    sweep_light(channel.glow, clearness_, channel.light);
    sweep_light(channel.glow_turned, clearness_turned_, channel.light_turned);
    transpose(channel.light_turned, channel.light, std::plus{});
    for (float& light : channel.light.values) light = 255 * light / (light + half_lit);

    // Light soaks a little way into what it falls on, or only the skin of the rock would show.
    const int stride = channel.light.size.width + 2;
    for (int round = 0; round < (shift_ == 0 ? 3 : 2); ++round) {
        channel.glow.values = channel.light.values;
        for (int y = 0; y < channel.light.size.height; ++y) {
            const float* const from = channel.glow.row(y);
            const float* const clearness = clearness_.row(y);
            float* const to = channel.light.row(y);
            for (int x = 0; x < stride - 2; ++x) {
                const float nearest = std::max(std::max(from[x - 1], from[x + 1]),
                                               std::max(from[x - stride], from[x + stride]));
                to[x] = std::max(from[x], clearness[x] < 0.3F ? 0.58F * nearest : 0);
            }
        }
    }
    std::ranges::fill(channel.glow.values, 0.F);
}

void Shadows::cast(std::array<Layer<const std::uint16_t>, 3> glows, Layer<const std::uint16_t> blocking,
                   ThreadPool& pool) {
    // The air takes this share of the light in each block. A wall one cell thick takes all.
    constexpr float fading = 0.028F;
    const auto side = static_cast<float>(1 << shift_);
    gather(blocking, clearness_);
    for (float& value : clearness_.values)
        value = std::max(1 - value / (block_side * side), 0.F) * std::max(1 - fading * side, 0.5F);
    transpose(clearness_, clearness_turned_);
    const auto cast_channel = [&](int index) {
        Channel& channel = channels_[static_cast<std::size_t>(index)];
        gather(glows[static_cast<std::size_t>(index)], channel.glow);
        cast(channel);
    };
    pool.run(3, std::ref(cast_channel), true);
}

void Shadows::levels_of(std::size_t channel, int y, std::uint8_t* levels) const {
    const Sheet& light = channels_[channel].light;
    const int side = 1 << shift_;
    const int half = side / 2;
    // The spots' levels are interpolated bilinearly.
    const int upper = (y - half) >> shift_;
    const float lower_share =
        shift_ == 0 ? 0 : (static_cast<float>((y - half) & (side - 1)) + 0.5F) / static_cast<float>(side);
    const float* const above = light.row(std::max(upper, 0));
    const float* const below = light.row(std::min(upper + 1, light.size.height - 1));
    using Row = std::array<std::uint8_t, limits::world_side / block_side + 2>;
    std::array<Row, 2> rows{};
    std::uint8_t* spots = rows[0].data() + 1;
    std::uint8_t* finer = rows[1].data() + 1;
    std::ptrdiff_t width = light.size.width;
    for (std::ptrdiff_t x = 0; x < width; ++x)
        spots[x] = static_cast<std::uint8_t>(above[x] + (below[x] - above[x]) * lower_share);
    for (int doubling = 0; doubling < shift_; ++doubling, width *= 2) {
        spots[-1] = spots[0];
        spots[width] = spots[width - 1];
        for (std::ptrdiff_t x = 0; x < width; ++x) {
            finer[2 * x] = static_cast<std::uint8_t>((3 * spots[x] + spots[x - 1] + 2) / 4);
            finer[2 * x + 1] = static_cast<std::uint8_t>((3 * spots[x] + spots[x + 1] + 1) / 4);
        }
        std::swap(spots, finer);
    }
    std::copy_n(spots, blocks_.width, levels);
}

}  // namespace scree
