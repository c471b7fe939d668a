#include "backdrop.hpp"

#include <cstring>

#include "light.hpp"
#include "noise.hpp"

namespace scree {
namespace {

// Holds the colours of one hour.
struct Hour {
    std::array<Colour, 4> sky;  // from the top down
    Colour cloud_top;
    Colour cloud_base;
    Colour hill;
    Colour ambient;
    Colour strengths;  // Its red is the strength of the stars, and its blue that of a glow's halo.
};

constexpr Hour night{
    {0x0d1020, 0x141830, 0x1e2038, 0x2c2740}, 0x30364f, 0x1c2038, 0x121426, 0xffffff, 0xff0080};
constexpr Hour dusk{
    {0x232858, 0x584478, 0xb86470, 0xf0a05c}, 0xe8a088, 0x6c4c78, 0x43325c, 0xffe2d4, 0x380060};
constexpr Hour day{
    {0x4488d8, 0x6cacec, 0x9cccf4, 0xcce6f4}, 0xfcfdff, 0xb4cfee, 0x6c98b8, 0xffffff, 0x000028};
// A night that follows a day is darker than the usual one, in which the player has to see all.
constexpr Colour moonlight = 0x98a4d0;

Hour between(const Hour& from, const Hour& to, unsigned part) {
    Hour hour = from;
    for (std::size_t stop = 0; stop < hour.sky.size(); ++stop)
        hour.sky[stop] = blend(from.sky[stop], to.sky[stop], part);
    for (const auto member :
         {&Hour::cloud_top, &Hour::cloud_base, &Hour::hill, &Hour::ambient, &Hour::strengths})
        hour.*member = blend(from.*member, to.*member, part);
    return hour;
}

// The world starts in the morning. The sun rises at 0 and sets at `sunset`, out of a day of 1.
constexpr float sunset = 0.6F;

float time_of_day(Sky sky, std::uint64_t tick) {
    if (sky != Sky::Cycle) return sky == Sky::Day ? 0.16F : 0.548F;
    return static_cast<float>((tick + ticks_a_day / 8) % ticks_a_day) / ticks_a_day;
}

Hour hour_of(Sky sky, std::uint64_t tick) {
    if (sky != Sky::Cycle) return sky == Sky::Day ? day : sky == Sky::Dusk ? dusk : night;
    Hour dark = night;
    dark.ambient = moonlight;
    const std::array<std::pair<float, const Hour*>, 8> stops{{{0, &dusk},
                                                              {0.02F, &dusk},
                                                              {0.12F, &day},
                                                              {0.45F, &day},
                                                              {0.56F, &dusk},
                                                              {0.67F, &dark},
                                                              {0.92F, &dark},
                                                              {1, &dusk}}};
    const float time = time_of_day(sky, tick);
    const auto next = std::ranges::find_if(stops, [&](const auto& stop) { return stop.first > time; });
    return between(*next[-1].second, *next->second,
                   static_cast<unsigned>(256 * (time - next[-1].first) / (next->first - next[-1].first)));
}

}  // namespace

Backdrop::Backdrop(Size world, Sky sky)
    : size_(world),
      sky_(sky),
      pitch_(in_whole_tiles(world).width),
      scenery_(static_cast<std::size_t>(pitch_) * static_cast<std::size_t>(world.height)),
      palettes_(static_cast<std::size_t>(world.height)),
      bands_(static_cast<std::size_t>(in_whole_tiles(world).height / tile_height)) {
    if (sky == Sky::Cave) {
        draw_rock();
        return;
    }
    draw_stars();
    if (sky == Sky::Night) return;
    draw_clouds();
    draw_hills();
}

void Backdrop::draw_stars() {
    constexpr int cells_a_star = 1400;
    for (int star = 0; star < size_.area() / cells_a_star; ++star) {
        const std::uint64_t roll = pattern_dice.roll({star, -1});
        const auto draw = [&](unsigned shift, int bound) {
            return static_cast<int>(roll >> shift & 0xffffU) % bound;
        };
        // The lesser of two draws thins the stars out toward the horizon.
        const Point at{draw(0, size_.width), std::min(draw(16, size_.height), draw(32, size_.height))};
        scenery_at(at) = roll >> 48U < 0x3000 ? Star : FaintStar;
    }
}

// A cloud is a row of round puffs, cut off flat below.
void Backdrop::draw_clouds() {
    const int unit = std::min(size_.height, size_.width) / 30;
    const int clouds = unit < 2 ? 0 : std::min(size_.width / (unit * 8) + 1, 64);
    for (int cloud = 0; cloud < clouds; ++cloud) {
        const auto draw = [&](int which, int bound) {
            return static_cast<int>(pattern_dice.roll({cloud, which}) >> 8U & 0xffffU) % bound;
        };
        const Point base{(cloud * 8 + draw(0, 5)) * unit, size_.height * (14 + cloud * 23 % 37) / 100};
        const int puffs = 4 + draw(1, 5);
        for (int puff = 0; puff < puffs; ++puff) {
            const int bulk = std::min(puff + 1, puffs - puff);
            const int radius = unit * (3 + bulk * 2 + draw(2 + puff, 4)) / 9;
            const Point middle =
                base + Point{(2 * puff - puffs) * unit * 2 / 5, -radius * draw(12 + puff, 6) / 10};
            const Rect area =
                Rect::of(middle).grown(radius).clipped({0, 0, size_.width, std::min(base.y, size_.height)});
            for (Point at = area.first(); at.y < area.bottom; ++at.y) {
                for (at.x = area.left; at.x < area.right; ++at.x) {
                    const auto is_within = [&](Point centre) {
                        return Vec::of(at - centre).length() < static_cast<float>(radius);
                    };
                    if (!is_within(middle)) continue;
                    const bool is_sunlit =
                        is_within(middle - Point{radius / 5, radius / 2}) && base.y - at.y > unit / 2;
                    scenery_at(at) = base.y - at.y <= unit / 5 ? CloudBase : is_sunlit ? CloudTop : Cloud;
                }
            }
        }
    }
}

void Backdrop::draw_hills() {
    const auto height = static_cast<float>(size_.height);
    std::vector<int> tops(static_cast<std::size_t>(size_.width));
    for (const Scenery hill : {FarHill, Hill, NearHill}) {
        const auto nearness = static_cast<float>(hill - FarHill);
        for (int x = 0; int& top : tops) {
            const float along = static_cast<float>(x++) / height;
            float rise = 0;
            for (const float octave : {1.F, 2.3F, 5.F, 11.F, 27.F})
                rise +=
                    (value_noise({along * octave * (3.2F - 0.6F * nearness), 9 * nearness + octave}) - 0.5F) /
                    octave;
            top = static_cast<int>(height * (0.66F + 0.1F * nearness - (0.17F - 0.04F * nearness) * rise));
        }
        for (int y = std::max(std::ranges::min(tops), 0); y < size_.height; ++y) {
            Scenery* const row = &scenery_at({0, y});
            for (std::size_t x = 0; x < tops.size(); ++x) row[x] = y >= tops[x] ? hill : row[x];
        }
    }
}

void Backdrop::draw_rock() {
    for (Point at; at.y < size_.height; ++at.y) {
        for (at.x = 0; at.x < size_.width; ++at.x) {
            const Crazing::Spot spot = crazing().at({at.x / 3, at.y / 2});
            scenery_at(at) = static_cast<Scenery>(spot.edge < 22 ? 0 : 1 + spot.plate % NearHill);
        }
    }
}

void Backdrop::set_band(int row, std::uint64_t tick) {
    const Hour hour = hour_of(sky_, tick);
    const auto share = [](Colour colour, unsigned shift) {
        return static_cast<std::uint16_t>((colour >> shift & 255U) + 1);
    };
    Band& band = bands_[static_cast<std::size_t>(row)];
    band = {tick,
            {{share(hour.ambient, 0), share(hour.ambient, 8), share(hour.ambient, 16)},
             static_cast<std::uint16_t>(hour.strengths & 255U)}};
    if (sky_ == Sky::Cave) band.lighting = {{40, 30, 26}, 22, true};
    for (int y = row * tile_height; y < std::min((row + 1) * tile_height, size_.height); ++y) {
        Palette& palette = palettes_[static_cast<std::size_t>(y)];
        const Colour clear = along(hour.sky, static_cast<unsigned>(y * 256 / size_.height));
        const unsigned stars = hour.strengths >> 16U;
        palette = {clear,
                   blend(clear, 0xc8d4ff, stars / 9),
                   blend(clear, 0xe0e8ff, stars / 4),
                   blend(clear, hour.cloud_top, 190),
                   blend(clear, blend(hour.cloud_top, hour.cloud_base, 110), 175),
                   blend(clear, hour.cloud_base, 170),
                   blend(clear, hour.hill, 60),
                   blend(clear, hour.hill, 110),
                   blend(clear, hour.hill, 160)};
        for (unsigned shade = 0; shade < palette.size() && sky_ == Sky::Cave; ++shade)
            palette[shade] = shade == 0 ? 0x221e22 : blend(0x2a262a, 0x38333a, shade * 32);
    }
}

Backdrop::Disc Backdrop::disc_at(std::uint64_t tick) const {
    if (sky_ == Sky::Night || sky_ == Sky::Cave) return {};
    const float time = time_of_day(sky_, tick);
    const bool is_moon = time >= sunset;
    const float gone = is_moon ? (time - sunset) / (1 - sunset) : time / sunset;
    const float height = 4 * gone * (1 - gone);
    const Vec at{static_cast<float>(size_.width) * (0.1F + 0.8F * gone),
                 static_cast<float>(size_.height) *
                     (0.86F - 0.78F * std::min(height * 1.15F, 0.55F + 0.45F * height))};
    const Colour sun =
        blend(0xffc070, 0xfffce4, static_cast<unsigned>(std::clamp(height * 2 - 0.5F, 0.F, 1.F) * 16) * 16);
    return {at.cell(), std::min(size_.height, size_.width) / (is_moon ? 34 : 24), is_moon,
            is_moon ? 0xdce4f4 : sun};
}

void Backdrop::follow(std::uint64_t tick, TileSet& changed) {
    constexpr std::uint64_t ticks_a_step = 24;
    for (int row = 0; row < std::ssize(bands_); ++row) {
        const std::uint64_t turn = static_cast<std::uint64_t>(row) % ticks_a_step;
        const std::uint64_t due = sky_ == Sky::Cycle ? (tick + turn) / ticks_a_step * ticks_a_step : 0;
        if (bands_[static_cast<std::size_t>(row)].tick == due) continue;
        set_band(row, due);
        changed.insert(Rect{0, row * tile_height, size_.width, (row + 1) * tile_height});
    }
    const Disc disc = disc_at(tick);
    if (disc == disc_) return;
    changed.insert(std::exchange(disc_, disc).bounds());
    changed.insert(disc.bounds());
}

void Backdrop::paint(Point first, Colour marks, Colour* row) const {
    const Scenery* const scenery = &scenery_[static_cast<std::size_t>(first.y * pitch_ + first.x)];
    const Palette& palette = palettes_[static_cast<std::size_t>(first.y)];
    // Most rows show one thing, such as clear sky.
    if (std::memcmp(scenery, scenery + 1, tile_width - 1) == 0) {
        std::fill_n(row, tile_width, palette[scenery[0]] | marks);
    } else {
        for (std::size_t x = 0; x < tile_width; ++x) row[x] = palette[scenery[x]] | marks;
    }

    const Rect halo = disc_.bounds().clipped(Rect::at(first, {tile_width, 1}));
    for (Point at = halo.first(); at.x < halo.right && !halo.empty() && disc_.radius > 0; ++at.x) {
        if (scenery[at.x - first.x] > Star) continue;
        const auto radii_from = [&](Point centre) {
            return Vec::of(at - centre).length() / static_cast<float>(disc_.radius);
        };
        const float out = radii_from(disc_.at);
        const bool is_unlit =
            disc_.is_moon && radii_from(disc_.at + Point{disc_.radius / 2, -disc_.radius / 4}) < 0.9F;
        // The halo fades in rings, which suits the crisp cells.
        const auto ring = static_cast<unsigned>(std::max(7.5F - 2.5F * out, 0.F));
        const unsigned share =
            out < 1 && !is_unlit ? 256 : std::min(ring * ring, 16U) * (disc_.is_moon ? 1 : 4);
        row[at.x - first.x] = blend(palette[Clear], disc_.colour, share) | marks;
    }
}

}  // namespace scree
