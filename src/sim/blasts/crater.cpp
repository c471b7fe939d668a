#include "crater.hpp"

#include "bodies/membership.hpp"
#include "cell_maker.hpp"
#include "debris/terrain_masks.hpp"

namespace scree {
namespace {

using Hit = BlastRays::Hit;

class Crater {
public:
    Crater(World& world, const Charge& charge, const BlastRays& rays, Dice dice)
        : world_(world),
          materials_(world.materials()),
          cells_(world.grid.cells()),
          maker_(world),
          charge_(charge),
          rays_(rays),
          dice_(dice),
          // The fastest cells go about three times as far as the crater is wide.
          top_speed_(std::min(1.F + 1.35F * std::sqrt(rays.fireball), 12.F)),
          is_vented_(rays.vent.length() > 0.01F) {}

    void dig() {
        push_bodies();
        if (world_.settings().debris) throw_boulders();
        for (const Hit& hit : rays_.dug) {
            if (!is_in_a_boulder(hit.at)) dig(hit, dice_.roll(hit.at));
        }
        for (const Hit& hit : rays_.rim) scorch(hit, dice_.roll(hit.at));
    }

private:
    [[nodiscard]] const BlastRays::Ray& ray_of(const Hit& hit) const { return rays_.rays[hit.ray]; }

    [[nodiscard]] bool is_in_a_boulder(Point at) const {
        return world_.body_cells.contains(at) &&
               std::ranges::any_of(boulders_, [&](Rect bounds) { return bounds.contains(at); });
    }

    // What has open air behind it flies straight out. What has ground behind it leaves by the crater's mouth,
    // in a cone.
    [[nodiscard]] Vec throw_of(const Hit& hit, std::uint64_t roll) const {
        const BlastRays::Ray& ray = ray_of(hit);
        const Vec jitter = Vec{share_from(roll, 1) - 0.5F, share_from(roll, 2) - 0.5F};
        if (ray.heave > 0)
            return (ray.way + jitter * 0.1F) *
                   (0.6F * top_speed_ * ray.heave * (0.8F + 0.2F * share_from(roll, 3)));
        const float out = hit.distance / std::max(ray.length, 1.F);
        // Neighbouring rays share a boost, which gathers the spray into jets.
        const auto jet = static_cast<int>(hit.ray * std::size_t{48} / rays_.rays.size());
        const float vigour =
            (0.55F + 0.3F * share_from(roll, 3) + 0.3F * share_from(dice_.roll({jet, -1}), 0));
        if (hit.distance < ray.last_open)
            return (ray.way + jitter * 0.25F) *
                   (top_speed_ * vigour * (1 - 0.6F * hit.distance / rays_.reach));
        if (!is_vented_) return {};
        const Vec mouth = rays_.vent * (1 / rays_.vent.length());
        const float aside = cross(mouth, ray.way);
        const float lean = std::copysign(0.3F + 0.6F * std::abs(aside) * out, aside) + 0.2F * jitter.x;
        const Vec way = mouth + mouth.turned() * lean;
        return way * (top_speed_ * vigour * (1.15F - 0.3F * out) / way.length());
    }

    // Each cell of a body's face gives it a shove, which is harder near the charge.
    void push_bodies() const {
        constexpr float mass_thrown_by_a_cell = 28'000;  // in density times cells
        for (Body& body : world_.body_set.bodies) {
            if (Rect::of(charge_.centre)
                    .grown(static_cast<int>(rays_.reach) + 1)
                    .clipped(body.bounds)
                    .empty())
                continue;
            float mass = 0;
            for (const Member& each : body.members)
                mass += materials_.physics(world_.material_at(each.at)).density;
            Vec shove;
            for (const BlastRays::Ray& ray : rays_.rays) {
                if (!ray.first_body_cell || !body.bounds.contains(*ray.first_body_cell)) continue;
                const float out = Vec::of(*ray.first_body_cell - charge_.centre).length() / rays_.reach;
                shove = shove + ray.way * (out * std::max(1 - out, 0.F));
            }
            if (shove == Vec{}) continue;
            // The ground throws the wave back up, which gives the body a lift.
            const Vec gain =
                (shove + rays_.vent * (1.2F * shove.length())) * (top_speed_ * mass_thrown_by_a_cell / mass);
            body.velocity = body.velocity + gain.no_longer_than(std::min(top_speed_, fastest_body) * 0.7F);
            body.still = 0;
        }
    }

    // A few lumps of the outer rock stay whole, and fly as bodies.
    void throw_boulders() {
        constexpr std::size_t hits_a_boulder = 130;
        constexpr std::size_t least_cells = 9;
        const std::size_t tries = std::min<std::size_t>(rays_.dug.size() / hits_a_boulder, 16);
        for (int turn = 0; std::cmp_less(turn, tries) && 2 * world_.body_set.bodies.size() < limits::bodies;
             ++turn) {
            const std::uint64_t roll = dice_.roll({turn, -2});
            const Hit& seed = rays_.dug[(roll >> 32U) % rays_.dug.size()];
            const Vec velocity = throw_of(seed, roll).no_longer_than(fastest_body) * 0.8F;
            if (seed.distance < 0.55F * ray_of(seed).length || velocity == Vec{} || !is_plain_rock(seed.at))
                continue;
            const float radius = 1.8F + share_from(roll, 0) * std::min(rays_.fireball / 14, 3.F);
            const Rect around = Rect::of(seed.at).grown(static_cast<int>(radius) + 4);
            if (std::ranges::any_of(boulders_, [&](Rect other) { return !other.clipped(around).empty(); }))
                continue;
            std::vector<Member> near;
            for (const Hit& hit : rays_.dug) {
                if (around.contains(hit.at) && is_plain_rock(hit.at) &&
                    Vec::of(hit.at - seed.at).length() < radius + share_from(dice_.roll(hit.at), 4))
                    near.push_back({hit.at, hit.at});
            }
            std::ranges::sort(near, comes_before, &Member::at);
            const std::vector<Member> piece =
                std::ranges::max(pieces_of(near), {}, &std::vector<Member>::size);
            if (piece.size() >= least_cells)
                throw_boulder(piece, velocity, 0.3F * (share_from(roll, 1) - 0.5F));
        }
    }

    [[nodiscard]] bool is_plain_rock(Point at) const {
        const MaterialId id = world_.material_at(at);
        return materials_.rigid().contains(id) && !world_.body_cells.contains(at) && !is_explosive(id);
    }

    void throw_boulder(std::span<const Member> piece, Vec velocity, float spin) {
        if (world_.body_set.cells() + piece.size() > limits::cells_in_bodies) return;
        std::vector<Point> cells;
        for (const Member& each : piece) {
            world_.note_digging(each.at);
            set_loosened(world_, each.at, true);
            cells.push_back(each.at);
        }
        make_bodies(world_, std::move(cells));
        Body& boulder = world_.body_set.bodies.back();
        boulder.velocity = velocity;
        boulder.spin = spin;
        boulders_.push_back(boulder.bounds);
    }

    [[nodiscard]] bool is_explosive(MaterialId id) const {
        const std::optional<Burning>& burns = materials_[id].burns;
        return burns && burns->sealed && burns->blast > 0;
    }

    void light(Point at) const {
        std::uint8_t& burn = *cells_.in(BurnPlane, cells_.at(at));
        if (materials_[world_.material_at(at)].burns && burn == 0) burn = 1;
        world_.activity.wake_reactions(Rect::of(at));
    }

    void blacken(Point at, int soot) const {
        std::uint8_t& shade = *cells_.in(ShadePlane, cells_.at(at));
        shade = shade_bits::sooted(shade, soot);
    }

    void dig(const Hit& hit, std::uint64_t roll) const {
        std::uint8_t* const cell = cells_.at(hit.at);
        if (is_explosive(*cell)) return light(hit.at);
        if (materials_.chemistry().tags().prompt.contains(*cell) && !charge_.is_nuclear)
            return squeeze_fuel(hit.at, roll);
        if (materials_.liquids().contains(*cell)) return push_liquid(hit, roll);
        const Material& material = materials_[*cell];
        const float nearness = 1 - hit.distance / std::min(rays_.fireball, ray_of(hit).length + 1);
        const Vec velocity = throw_of(hit, roll);
        world_.note_digging(hit.at);
        world_.activity.wake_motion(Rect::of(hit.at));
        if (material.state == State::Solid && roll % 16 == 0)
            world_.events.push_back({Event::Break, hit.at, 16, *cell});
        // What is nearest turns to dust and smoke, and so does whatever is too flimsy to leave rubble.
        constexpr double flimsy = 800;  // kg/m^3
        const bool leaves_nothing =
            material.state == State::Solid && material.crushed.empty() && material.density < flimsy;
        if (leaves_nothing || share_from(roll, 4) < 3 * nearness - 1.05F) return cells_.put(cell, blank_cell);
        if (material.state == State::Solid &&
            !maker_.crumble(world_, hit.at, static_cast<std::uint8_t>(roll)))
            return;
        if (share_from(roll, 5) < 0.3F + nearness) blacken(hit.at, nearness > 0.3F ? 2 : 1);
        if (share_from(roll, 6) < (charge_.is_nuclear ? 0.5F : 0.12F)) light(hit.at);
        if (share_from(roll, 7) < 0.12F * nearness + 0.02F) world_.add_heat(hit.at, 900);
        // What leaves by the mouth starts near the middle, from where it can clear the lip.
        const bool is_turned_back = ray_of(hit).heave == 0 && hit.distance >= ray_of(hit).last_open;
        launch(hit.at, velocity, is_turned_back ? 0.4F : 1);
    }

    // A blast starts prompt fuel off, in place of scattering it. Its life plane counts its neutrons.
    void squeeze_fuel(Point at, std::uint64_t roll) const {
        std::uint8_t& neutrons = *cells_.in(LifePlane, cells_.at(at));
        if (neutrons == 0) neutrons = static_cast<std::uint8_t>(roll % 4);
        world_.activity.wake_reactions(Rect::of(at));
    }

    void launch(Point at, Vec velocity, float share_of_the_way_out = 1) const {
        constexpr float least_speed = 0.4F;
        if (velocity.length() < least_speed) return;
        Particle particle = Particle::of(cells_.get(cells_.at(at)), at, velocity);
        particle.at = Vec::of(charge_.centre) + Vec::of(at - charge_.centre) * share_of_the_way_out;
        particle.ticks = static_cast<std::uint16_t>(std::min(1.3F * rays_.fireball / top_speed_, 20.F));
        if (world_.particles.size() < most_particles) world_.particles.push_back(particle);
        cells_.put(cells_.at(at), blank_cell);
    }

    // The nearest liquid boils into a bubble, what lies above goes up in a plume, and the rest is pushed out.
    void push_liquid(const Hit& hit, std::uint64_t roll) const {
        std::uint8_t* const cell = cells_.at(hit.at);
        const BlastRays::Ray& ray = ray_of(hit);
        const Thermal& thermal = materials_.thermals()[{*cell}];
        world_.activity.wake_motion(Rect::of(hit.at));
        if (share_from(roll, 6) < 0.3F) light(hit.at);
        if (hit.distance < 0.42F * rays_.fireball && thermal.boils && thermal.heated &&
            !materials_[*cell].burns) {
            world_.present.insert(thermal.heated->id);
            world_.events.push_back({Event::Boil, hit.at, 1});
            return cells_.put(cell,
                              maker_.make(*thermal.heated, hit.at, static_cast<std::uint8_t>(roll >> 8U)));
        }
        if (hit.distance < ray.last_open || ray.heave > 0) {
            const Vec up = Vec::of(world_.frame().down) * -1;
            const float upright = std::max(dot(ray.way, up), 0.F);
            const Vec thrown = throw_of(hit, roll);
            const float speed = thrown.length() * (0.35F + upright * upright * upright);
            const Vec way = thrown * (1 / std::max(thrown.length(), 0.01F)) + up * upright;
            return launch(hit.at, way * (speed / std::max(way.length(), 0.01F)));
        }
        if (world_.has_flow() && materials_.flowing().contains(*cell) && (hit.at.x | hit.at.y) % 2 == 0)
            world_.flow.steer(
                hit.at, ray.way * (0.25F * top_speed_ * std::min(0.6F * rays_.fireball / hit.distance, 1.F)),
                0.5F);
    }

    void scorch(const Hit& hit, std::uint64_t roll) const {
        const MaterialId id = world_.material_at(hit.at);
        if (id < materials_.first_heavy() || materials_.liquids().contains(id)) return;
        const float depth = hit.distance + 1.5F * share_from(roll, 0);
        if (is_explosive(id) && depth < 3) return light(hit.at);
        if (!is_vented_ && id < materials_.first_solid()) return;
        blacken(hit.at, static_cast<int>(4.4F - 0.7F * depth));
        world_.activity.wake_reactions(Rect::of(hit.at));
        if (depth > 2.5F) return;
        if (charge_.is_nuclear || share_from(roll, 1) < 0.25F) light(hit.at);
        // The face of a nuclear crater melts.
        constexpr double glowing = 1700;  // degrees Celsius
        if (charge_.is_nuclear && ray_of(hit).length < 3 * rays_.fireball)
            world_.add_heat(hit.at, std::max(glowing - world_.temperature_at(hit.at), 0.0));
    }

    World& world_;
    const MaterialTable& materials_;
    Cells cells_;
    CellMaker maker_;
    const Charge& charge_;
    const BlastRays& rays_;
    Dice dice_;
    float top_speed_;
    bool is_vented_;
    std::vector<Rect> boulders_;
};

}  // namespace

void dig_crater(World& world, const Charge& charge, const BlastRays& rays, Dice dice) {
    Crater(world, charge, rays, dice).dig();
}

}  // namespace scree
