#include "sprites.hpp"

#include "colour.hpp"

namespace scree {
namespace {

std::size_t frame_of(const Actor& actor) {
    constexpr std::size_t strides_a_frame = 32;
    const bool is_still = !actor.is_alive() || actor.chill >= Actor::frozen_stiff ||
                          (actor.stance == Actor::Stance::Standing && actor.velocity() == Point{});
    return is_still ? 0 : 1 + actor.stride / strides_a_frame % (actor.kind().sprite.frames.size() - 1);
}

// Returns the colour that the actor's state lays over it, with its strength as the opacity.
Colour tint_of(const Actor& actor) {
    if (actor.tingling > 0) return actor.age % 4 < 2 ? 0xf0ffff90 : 0xc0203060;
    if (actor.burning > 0)
        return !actor.is_alive() ? 0xd0201818 : actor.age % 6 < 3 ? 0x90ff9020 : 0x80602010;
    if (actor.chill > 20) return static_cast<Colour>(std::min(actor.chill * 3 / 2, 190)) << 24U | 0xa8dcffU;
    if (!actor.is_alive()) return 0x70d8d8e0;
    if (actor.wincing > 5) return 0x90ff4040;
    if (actor.is_steered() && actor.soaked > 0 && actor.choking <= 120) return 0x403878e8;
    return actor.choking > 120 ? 0x606070ff : 0;
}

unsigned brightness_of(Colour colour) {
    return ((colour >> 16U & 255U) + 2 * (colour >> 8U & 255U) + (colour & 255U)) / 4;
}

using Trimmings = std::vector<std::pair<Point, Colour>>;

// Returns the cells of the character's jet, and of the gear in its hand.
Trimmings trimmings_of(const World& world, const Actor& actor) {
    const Frame frame = world.stance_at(actor.feet());
    Trimmings cells;
    constexpr std::array<Colour, 5> jet{0xffffffff, 0xffc0f0ff, 0xff70c8ff, 0xff4080f0, 0xff3050b0};
    for (int along = 0; world.player.is_hovering && along < 3 + static_cast<int>(actor.age % 3); ++along)
        cells.emplace_back(actor.feet() - frame.across * (2 * actor.facing) + frame.down * (along - 2),
                           jet[static_cast<std::size_t>(along)]);
    const Input& input = world.input.others;
    if (!input.use || input.gear == Gear::Bomb) return cells;
    const Point chest = actor.centre(frame);
    Vec way = Vec::of(input.aim.value_or(chest) == chest ? frame.across * actor.facing
                                                         : input.aim.value_or(chest) - chest);
    way = way * (1 / way.length());
    const bool swings = input.gear == Gear::Pick;
    if (swings)
        way = rotated(way, static_cast<float>(actor.facing * (static_cast<int>(actor.age % 8) - 5)) * 0.22F);
    for (int along = 2; along <= (swings ? 6 : 4); ++along)
        cells.emplace_back(chest + (way * static_cast<float>(along)).cell(),
                           swings ? 0xffb08048 : 0xffb8e8f0);
    for (int aside = -2; aside <= 2 && swings; ++aside)
        cells.emplace_back(
            chest +
                (way * (std::abs(aside) == 2 ? 6.F : 7.F) + way.turned() * static_cast<float>(aside)).cell(),
            0xffe0e8f0);
    return cells;
}

}  // namespace

void Sprites::lift(Colour* pixels, TileSet& changed) {
    for (; !covered_.empty(); covered_.pop_back()) pixels[covered_.back().first] = covered_.back().second;
    for (const Rect area : areas_) changed.insert(area);
    areas_.clear();
}

void Sprites::draw(const World& world, bool is_dark, Colour* pixels, std::ptrdiff_t pitch, TileSet& changed) {
    const MaterialTable& materials = world.materials();
    for (const Actor& actor : world.actors) {
        const Frame frame = world.stance_at(actor.feet());
        const Species& kind = actor.kind();
        const Size size = kind.sprite.size;
        const std::size_t pose = frame_of(actor);
        const Colour tint = tint_of(actor);
        // The dead lie on their backs, and fade. One that eats dips its head.
        const bool has_keeled_over = !actor.is_alive() && actor.chill < Actor::frozen_stiff;
        const bool lies_flat = has_keeled_over && size.height > size.width;
        const bool dips = actor.aim == Actor::Aim::Eat && actor.is_alive() && actor.age % 16 < 10;
        const unsigned presence = actor.is_alive() ? 256 : std::min(actor.fading * 12U, 256U);
        Rect area = Rect::of(actor.feet());
        for (Point cell; cell.y < size.height; ++cell.y) {
            for (cell.x = 0; cell.x < size.width; ++cell.x) {
                Colour colour = kind.sprite.colour(pose, cell, actor.variety);
                if (colour == 0) continue;
                Point step{(cell.x - size.width / 2) * actor.facing, cell.y + 1 - size.height};
                if (dips && cell.x > size.width / 2 + 1 && step.y < 0) ++step.y;
                if (has_keeled_over)
                    step = lies_flat ? Point{(cell.y - size.height / 2) * actor.facing,
                                             std::min(size.width / 2 - cell.x, 1) - 1}
                                     : Point{step.x, -cell.y};
                const Point at = actor.feet() + frame.across * step.x + frame.down * step.y;
                if (!world.size().contains(at)) continue;
                const MaterialId id = world.material_at(at);
                const State state = materials.physics(id).state;
                if (state >= State::Powder && !materials.chemistry().tags().permeable.contains(id)) continue;
                Colour& pixel = pixels[at.y * pitch + at.x];
                const unsigned opacity = ((colour >> 24U) + 1) * (state == State::Liquid ? 200U : 256U) / 256;
                colour = blend(colour, tint, tint >> 24U);
                if (is_dark && !kind.glows)
                    colour = blend(opaque, colour, std::min(40 + 5 * brightness_of(pixel), 256U));
                covered_.emplace_back(&pixel - pixels, pixel);
                pixel = blend(pixel, colour, opacity * presence / 256) | opaque;
                area = area.joined(Rect::of(at));
            }
        }
        for (const auto& [at, colour] :
             actor.is_steered() && actor.is_alive() ? trimmings_of(world, actor) : Trimmings()) {
            if (!world.size().contains(at)) continue;
            Colour& pixel = pixels[at.y * pitch + at.x];
            covered_.emplace_back(&pixel - pixels, std::exchange(pixel, colour));
            area = area.joined(Rect::of(at));
        }
        changed.insert(areas_.emplace_back(area));
    }
}

Picture portrait_of(const Species& species, int side) {
    Picture picture{{side, side}, std::vector<Colour>(static_cast<std::size_t>(side * side))};
    const Size size = species.sprite.size;
    const Point corner{(side - size.width) / 2, (side - size.height) / 2};
    auto pixel = picture.pixels.begin();
    for (Point at; at.y < side; ++at.y) {
        for (at.x = 0; at.x < side; ++at.x, ++pixel) {
            if (size.contains(at - corner)) *pixel = species.sprite.colour(0, at - corner, 0);
        }
    }
    return picture;
}

}  // namespace scree
