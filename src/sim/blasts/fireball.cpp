#include "fireball.hpp"

#include "air/air_access.hpp"
#include "cell_maker.hpp"
#include "crater.hpp"

namespace scree {
namespace {

// A catalogue that lacks the usual gas makes do with another.
Substance gas_called(const MaterialTable& materials, std::string_view name, Substance other) {
    const std::optional<MaterialId> id = materials.find(name);
    const Substance usual = id ? Substance{*id} : other;
    return usual.id < materials.first_heavy() ? usual : Substance{};
}

// In the open, the wave is a crest with a trough behind it, which leaves the air where it was. A charge that
// is shut in fills its vessel instead. That pressure fades where the rays end, since air that went back to
// the middle would pull the smoke into the crater.
void start_shock(World& world, const Charge& charge, const BlastRays& rays) {
    constexpr float wavelength = 14;  // cells
    const float start = charge.is_nuclear ? 1.4F * rays.fireball : charge.radius;
    const auto share_of = [&](float pressure) {
        return static_cast<int>(
            std::min<float>(pressure * air_unit / static_cast<float>(rays.rays.size()), most_air));
    };
    const float confinement = std::max(1 - 5 * rays.open_share, 0.F);
    const int lasting = share_of(std::max(0.5F * confinement * charge.blast, 2 * rays.fireball));
    const int crest =
        share_of(std::min(0.5F * charge.blast, (charge.is_nuclear ? 36.F : 130.F) * rays.fireball));
    for (const BlastRays::Ray& ray : rays.rays) {
        const auto send = [&](float distance, int pressure) {
            const Point block = block_of((Vec::of(charge.centre) + ray.way * distance).cell());
            add_air(world, block, pressure);
            // With this much wind, all of the wave goes outward.
            world.air.push(block, {1, 0}, static_cast<int>(ray.way.x * static_cast<float>(pressure) / 2));
            world.air.push(block, {0, 1}, static_cast<int>(ray.way.y * static_cast<float>(pressure) / 2));
        };
        add_air(world, block_of(ray.last_open_cell), lasting, lasting - lasting / 16);
        if (ray.last_open < start + wavelength + block_side) continue;
        send(start, -crest);
        send(start + wavelength, crest);
    }
}

}  // namespace

void light_fireball(World& world, const Charge& charge, const BlastRays& rays, Dice dice) {
    const MaterialTable& materials = world.materials();
    const Cells cells = world.grid.cells();
    const CellMaker maker(world);
    const Substance fire = gas_called(materials, "fire", charge.flame);
    const Substance smoke = gas_called(materials, "smoke", {});
    const Substance core = charge.is_nuclear ? gas_called(materials, "white flame", fire) : charge.flame;
    for (const Substance gas : {fire, smoke, core}) world.present.insert(gas.id);

    // Under water, the fireball is only a flash.
    const bool is_drowned = rays.wet_share > 0.5F;
    std::vector<Point> hearth;
    const auto fill = [&](const BlastRays::Hit& hit) {
        std::uint8_t* const cell = cells.at(hit.at);
        if (hit.distance >= rays.fireball || *cell >= materials.first_heavy()) return;
        world.activity.wake_motion(Rect::of(hit.at));
        if (*cell != empty_id) {
            if (materials[*cell].burns) *cells.in(BurnPlane, cell) |= 1U;
            return;
        }
        const std::uint64_t roll = dice.roll(hit.at);
        // A large fireball is squat, since its own shock comes back off the ground.
        const Vec apart = Vec::of(hit.at - charge.centre);
        const Vec down = Vec::of(world.frame().down);
        const float squat = charge.is_nuclear ? 1.3F : 1;
        const float out = Vec{cross(down, apart), squat * dot(down, apart)}.length() / rays.fireball;
        if (out >= 1) return;
        const float luck = share_from(roll, 1);
        if (out < (charge.is_nuclear ? 0.3F : 0.5F)) hearth.push_back(hit.at);
        if (luck > 0.75F - 0.35F * out * out) return;
        const Substance gas = luck < (charge.is_nuclear ? 0.42F : 0.24F)                ? smoke
                              : out < (charge.is_nuclear ? 0.75F : 0.3F) && luck > 0.5F ? core
                                                                                        : fire;
        Cell made = maker.make(gas, hit.at, static_cast<std::uint8_t>(roll));
        if (gas.id == empty_id) return;
        made.bytes[ShadePlane] =
            shade_bits::sooted(made.bytes[ShadePlane], is_drowned                          ? 0
                                                       : gas == smoke || charge.is_nuclear ? 3
                                                                                           : 2);
        // The fireball cools from its skin inward, and in lumps.
        const float lump = share_from(dice.roll({hit.at.x / 9, hit.at.y / 9}), 2);
        const float age = gas == smoke ? (charge.is_nuclear ? 0.F : 22.F) + 26 * out * out + 30 * lump * out
                                       : 110 * out * out;
        made.bytes[LifePlane] = static_cast<std::uint8_t>(is_drowned ? 170 : age);
        cells.put(cell, made);
    };
    for (const std::vector<BlastRays::Hit>* const hits : {&rays.open, &rays.dug})
        std::ranges::for_each(*hits, fill);
    if (world.settings().air) start_shock(world, charge, rays);
    if (hearth.empty() || rays.open_share == 0 || is_drowned) return;

    // Cinders keep the fireball alight, draw trails of smoke, and smoulder in the crater.
    const auto scatter = [&](Substance gas, float count, float speed, float ticks, int soot, int age) {
        const Dice own = dice = dice.turn(0);
        for (int index = 0; static_cast<float>(index) < count && world.particles.size() < most_particles;
             ++index) {
            const std::uint64_t roll = own.roll({index, 0});
            const Point at = hearth[(roll >> 32U) % hearth.size()];
            const Vec way = rotated({1, 0}, full_turn * share_from(roll, 0)) + rays.vent * 3;
            Cell cell = maker.make(gas, at, 0);
            cell.bytes[ShadePlane] = shade_bits::sooted(0, soot);
            cell.bytes[LifePlane] = static_cast<std::uint8_t>(age);
            Particle cinder = Particle::of(cell, at, way * (speed * (0.4F + 0.6F * share_from(roll, 1))));
            cinder.ticks = static_cast<std::uint16_t>(1 + ticks * (0.3F + 0.7F * share_from(roll, 2)));
            if (gas.id != empty_id) world.particles.push_back(cinder);
        }
    };
    const float size = rays.fireball;
    scatter(fire, size * size / 25, 0.16F * std::sqrt(size), 8 + size / 4, 2, 0);
    scatter(smoke, size / 4, 0.5F * std::sqrt(size), 45, 1, 200);
    scatter(smoke, size / (charge.is_nuclear ? 1.2F : 3), 0, (charge.is_nuclear ? 10.F : 4.F) * size + 60, 2,
            20);
}

}  // namespace scree
