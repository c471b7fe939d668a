#include "balloon.hpp"

namespace scree {
namespace {

// A drawn shell is a hundred times too thick for its size, so the air is taken to be this dense.
constexpr float bent_density = 330;

// Returns 0 for air at the ambient temperature and for anything but a gas, and 1 for a vacuum.
float lightness_at(const World& world, Point at) {
    constexpr float absolute_zero = -273.15F;
    const MaterialTable& materials = world.materials();
    const MaterialId id = world.material_at(at);
    if (id >= materials.first_heavy()) return 0;
    const Energy energy = world.grid.uses(HeatPlane) ? world.grid.energies(at.y)[at.x] : 0;
    if (id == empty_id && energy == 0) return 0;
    const auto ambient = static_cast<float>(world.settings().ambient);
    const float celsius =
        (id == empty_id ? ambient : float{room_temperature}) + materials.thermals()[{id}].warmth(energy);
    const float density =
        id == empty_id ? 1 : materials.physics(id).density / static_cast<float>(density_of_air);
    return std::max(1 - density * (ambient - absolute_zero) / std::max(celsius - absolute_zero, 1.F), 0.F);
}

}  // namespace

// A cell is held if the body is on both sides of it, and above it with nothing but gas between.
void add_lift(const World& world, const Body& body, Vec gravity, Patch& patch, Forces& forces) {
    // With the numbers so bent, a house of brick would otherwise be lifted by the fire in it.
    constexpr float densest_shell = 1300;
    if (body.shape->mass > densest_shell * static_cast<float>(body.members.size())) return;
    // A large shell's gas is sampled, at one cell in every square of this side.
    const int stride = 1 + static_cast<int>(std::sqrt(static_cast<float>(body.bounds.size().area())) / 40);
    const Frame& frame = world.frame();
    const Rect box = frame.turned(body.bounds);
    patch.reset(body.bounds);
    for (const Member& each : body.members) patch[each.at] = 1;
    std::vector<std::uint8_t> is_roofed(static_cast<std::size_t>(box.width()));
    float lift = 0;
    Vec moment;
    for (int depth = 0; depth < box.height(); ++depth) {
        const int line = frame.sign() > 0 ? box.top + depth : box.bottom - 1 - depth;
        const auto is_own = [&](int place) { return patch[frame.cell(place, line)] != 0; };
        int first = box.left;
        int last = box.right - 1;
        while (first < last && !is_own(first)) ++first;
        while (first < last && !is_own(last)) --last;
        const float outside = (lightness_at(world, frame.cell(first - 1, line)) +
                               lightness_at(world, frame.cell(last + 1, line))) /
                              2;
        for (int place = first + (box.right - first) % stride; place <= last; place += stride) {
            const Point at = frame.cell(place, line);
            std::uint8_t& roofed = is_roofed[static_cast<std::size_t>(place - box.left)];
            if (world.material_at(at) >= world.materials().first_heavy()) {
                roofed = patch[at];
            } else if (roofed != 0 && depth % stride == 0) {
                const float lightness = std::max(lightness_at(world, at) - outside, 0.F);
                lift += lightness;
                moment = moment + Vec::of(at - body.bounds.first()) * lightness;
            }
        }
    }
    if (lift == 0) return;
    const Vec middle = Vec::of(body.bounds.first()) + moment * (1 / lift);
    const float displaced = lift * bent_density * static_cast<float>(stride * stride);
    // With this drag, a shell of no weight would rise at one cell a tick.
    const float drag = displaced * body_gravity;
    forces.wrench.add(gravity * -displaced - body.velocity_at(middle) * drag, middle - centre_of(body));
    forces.wrench.torque -= body.spin * drag * body.shape->inertia / body.shape->mass / 4;
    forces.carried += displaced / 2;
}

}  // namespace scree
