#include "soundscape.hpp"

#include <cstring>

#include "grid/speed.hpp"

namespace scree {
namespace {

using Source = Soundscape::Source;

// Sums are whole numbers, so that the order of a tick's events plays no part.
class Tally {
public:
    static constexpr int one = 16;  // a cell

    explicit Tally(Rect view) : view_(view) {}

    void add(Source source, Point at, std::int64_t amount) {
        if (amount == 0) return;
        const Stereo share = share_of_ears(at, view_);
        sums_[source][0] += amount * static_cast<int>(share.left * whole);
        sums_[source][1] += amount * static_cast<int>(share.right * whole);
    }
    [[nodiscard]] Stereo of(std::size_t source) const {
        return {static_cast<float>(sums_[source][0]) / (one * whole),
                static_cast<float>(sums_[source][1]) / (one * whole)};
    }

private:
    static constexpr float whole = 1024;

    Rect view_;
    std::array<std::array<std::int64_t, 2>, Soundscape::sources> sums_{};
};

Soundscape::Timbre timbre_of(const MaterialTable& materials, MaterialId id) {
    const KnownTags& tags = materials.chemistry().tags();
    if (tags.brittle.contains(id) && materials[id].strength < 40) return Soundscape::Timbre::Glass;
    if (tags.conductor.contains(id)) return Soundscape::Timbre::Metal;
    return materials[id].density < 1500 ? Soundscape::Timbre::Wood : Soundscape::Timbre::Stone;
}

// Visits the places in a tile's row whose bytes are not 0.
template <class Visit>
void for_each_set(const std::uint8_t* row, const std::uint8_t* other_row, int width, Visit visit) {
    for (int first = 0; first < width; first += int{sizeof(Lanes)}) {
        std::array<Lanes, 2> words{};
        std::memcpy(words.data(), row + first, sizeof(Lanes));
        std::memcpy(&words[1], other_row + first, sizeof(Lanes));
        for (int x = first; (words[0] | words[1]) != 0 && x < std::min(first + int{sizeof(Lanes)}, width);
             ++x) {
            if ((row[x] | other_row[x]) != 0) visit(x);
        }
    }
}

// Listens to one row of a tile, which stands for `weight` rows.
void listen_to_row(const World& world, Point first, int weight, Tally& tally) {
    const MaterialTable& materials = world.materials();
    const int width = std::min(world.size().width - first.x, tile_width);
    const auto row = [&](Plane plane, Point step = {}) {
        return world.grid.row(plane, first.y + step.y) + first.x + step.x;
    };
    const MaterialId* const ids = row(MaterialPlane);
    const MaterialId* const below = row(MaterialPlane, world.frame().down);
    const MaterialId* const above = row(MaterialPlane, Point{} - world.frame().down);
    std::array<int, Soundscape::sources> counts{};
    for_each_set(row(VelocityXPlane), row(VelocityYPlane), width, [&](int x) {
        // What falls freely makes little sound until it meets something.
        const int amount = below[x] >= materials.first_heavy() ? Tally::one : Tally::one / 8;
        const Physics& physics = materials.physics(ids[x]);
        if (physics.state == State::Powder) counts[Source::Sand] += physics.slow ? amount / 8 : amount;
        if (physics.state == State::Liquid) counts[Source::Drops] += amount * physics.fluidity / 256;
    });
    if (world.grid.uses(BurnPlane)) {
        for_each_set(row(BurnPlane), row(BurnPlane), width,
                     [&](int /*x*/) { counts[Source::Fire] += Tally::one; });
        for_each_set(row(LifePlane), row(LifePlane), width, [&](int x) {
            if (materials.chemistry().tags().flame.contains(ids[x])) counts[Source::Fire] += Tally::one / 4;
        });
    }
    if (world.grid.uses(ChargePlane))
        for_each_set(row(ChargePlane), row(ChargePlane), width,
                     [&](int /*x*/) { counts[Source::Wires] += Tally::one; });
    for (int x = 1; x < width && world.present.meets(materials.flowing()); x += block_side) {
        if (above[x] >= materials.first_heavy() || !materials.flowing().contains(ids[x]) ||
            !world.flow.carries(first + Point{x, 0}))
            continue;
        // The last ripples of a pool make no sound.
        const float speed = std::max(world.flow.velocity_at(first + Point{x, 0}).length() - 0.15F, 0.F);
        counts[Source::Surf] += static_cast<int>(speed * speed * block_side * Tally::one);
    }
    for (std::size_t source = 0; source < counts.size(); ++source)
        tally.add(static_cast<Source>(source), first + Point{width / 2, 0},
                  std::int64_t{counts[source]} * weight);
}

// Shares a knock's speed between the ears. They share its energy, which goes as the square of the speed.
Stereo speed_as_heard(float speed, Point at, Rect view) {
    const Stereo share = share_of_ears(at, view);
    return {speed * std::sqrt(share.left), speed * std::sqrt(share.right)};
}

void listen_to_cue(Cue cue, Point at, Rect view, Tally& tally, std::vector<Soundscape::Knock>& knocks) {
    using Timbre = Soundscape::Timbre;
    const auto add = [&](Source source, int cells) {
        tally.add(source, at, std::int64_t{cells} * Tally::one);
    };
    const auto strike = [&](Timbre timbre, float mass, float speed) {
        knocks.push_back({timbre, mass, speed_as_heard(speed, at, view)});
    };
    switch (cue) {
        case Cue::Blast: return add(Source::Blast, 2000);
        case Cue::Thunder: return add(Source::Thunder, 1);
        case Cue::Steam: return add(Source::Steam, 60);
        case Cue::Glass: return add(Source::Glass, 40);
        case Cue::Rubble: return add(Source::Rubble, 30);
        case Cue::Splash: return add(Source::Drops, 1500);
        case Cue::Thud: return strike(Timbre::Stone, 400, 0.5F);
        case Cue::Knock: return strike(Timbre::Wood, 100, 1.5F);
        case Cue::Clang: return strike(Timbre::Metal, 300, 1.5F);
        case Cue::Chime: return strike(Timbre::Glass, 150, 1.5F);
    }
}

void listen_to_event(const World& world, const Event& event, Rect view, Tally& tally,
                     std::vector<Soundscape::Knock>& knocks) {
    const MaterialTable& materials = world.materials();
    const auto add = [&](Source source, int weight = 1) {
        tally.add(source, event.at, event.size * weight * Tally::one);
    };
    switch (event.kind) {
        case Event::Blast: return add(Source::Blast);
        case Event::Thunder: return add(Source::Thunder);
        case Event::Boil: return add(Source::Steam);
        case Event::Break:
            return add(timbre_of(materials, event.material) == Soundscape::Timbre::Glass ? Source::Glass
                                                                                         : Source::Rubble);
        case Event::Patter:
            return add(materials.liquids().contains(event.material) ? Source::Drops : Source::Sand, 4);
        case Event::Death: return;
        case Event::Sound: return listen_to_cue(static_cast<Cue>(event.size), event.at, view, tally, knocks);
        case Event::Knock: {
            const float speed = static_cast<float>(event.speed) / one_cell;
            knocks.push_back({timbre_of(materials, event.material), static_cast<float>(event.size),
                              speed_as_heard(speed, event.at, view)});
        }
    }
}

}  // namespace

Stereo share_of_ears(Point at, Rect view) {
    const Vec half{static_cast<float>(std::max(view.width(), 1)) / 2,
                   static_cast<float>(std::max(view.height(), 1)) / 2};
    const Vec from_middle = Vec::of(at - view.first()) - half;
    const Vec beyond{std::max(std::abs(from_middle.x) - half.x, 0.F),
                     std::max(std::abs(from_middle.y) - half.y, 0.F)};
    const float nearness = 1 / (1 + 16 * dot(beyond, beyond) / dot(half, half));
    const float right = 0.5F + 0.48F * std::clamp(1.15F * from_middle.x / half.x, -1.F, 1.F);
    return {nearness * (1 - right), nearness * right};
}

Soundscape listen(const World& world, Rect view) {
    constexpr std::size_t most_knocks = 4;
    // About so many rows of tiles are sampled, whatever the world's size.
    constexpr std::int64_t most_samples = 512;
    const auto stride = static_cast<int>(
        std::bit_ceil(static_cast<std::uint64_t>(world.size().area() / tile_width / most_samples)));
    Tally tally(view);
    Soundscape heard;
    const Dice dice = world.dice(Purpose::Pattern);
    world.activity.worked().for_each([&](Tile tile) {
        const Rect area = tile.cells_in(world.size());
        const auto skipped = static_cast<int>(dice.roll(area.first()) % static_cast<std::uint64_t>(stride));
        for (int y = area.top + skipped; y < area.bottom; y += stride)
            listen_to_row(world, {area.left, y}, stride, tally);
    });
    for (const Event& event : world.events) listen_to_event(world, event, view, tally, heard.knocks);
    for (std::size_t source = 0; source < Soundscape::sources; ++source)
        heard.amounts[source] = tally.of(source);
    std::ranges::stable_sort(heard.knocks, std::greater{}, [](const Soundscape::Knock& knock) {
        return knock.speed.sum() * std::sqrt(knock.mass);
    });
    heard.knocks.resize(std::min(heard.knocks.size(), most_knocks));
    return heard;
}

}  // namespace scree
