#include "neck.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "motion_context.hpp"

namespace scree {

bool neck_flows(Gravity gravity) {
    return 2 * std::abs(gravity.y) > std::abs(gravity.x);  // up to 63 degrees from upright
}

void run_neck(World& world) {
    constexpr std::uint64_t banked_ticks = std::uint64_t{2} * tick_rate;
    const Neck neck = world.settings().neck;
    const Size size = world.size();
    if (neck.grains == 0 || size.height < 3 || !neck_flows(world.settings().gravity)) return;

    const auto income = static_cast<std::uint64_t>(neck.grains);
    const std::uint64_t price = static_cast<std::uint64_t>(neck.seconds) * tick_rate;
    std::uint64_t& credit = world.counters.neck_credit;
    credit = std::min(credit + income, std::max(banked_ticks * income, price + income));
    if (credit < price) return;

    const int middle = size.height / 2;
    const int down = world.settings().gravity.y > 0 ? 1 : -1;
    const MaterialTable& materials = world.materials();
    std::vector<int> ready;
    for (int x = 0; x < size.width; ++x) {
        if (materials.physics(world.material_at({x, middle - down})).state == State::Powder &&
            world.material_at({x, middle + down}) < materials.first_heavy()) {
            ready.push_back(x);
        }
    }
    const Dice dice = world.dice(Purpose::Neck);
    std::ranges::sort(ready, {}, [&](int x) { return dice.roll({x, middle}); });

    const Cells cells = world.grid.cells();
    for (std::size_t i = 0; i < ready.size() && credit >= price; ++i, credit -= price) {
        const int x = ready[i];
        std::uint8_t* const beyond = cells.at({x, middle + down});
        cells.swap(cells.at({x, middle - down}), beyond);
        *cells.in(VelocityXPlane, beyond) = 0;
        *cells.in(VelocityYPlane, beyond) = static_cast<std::uint8_t>(down * one_cell);
        world.activity.wake_motion({x, middle - 1, x + 1, middle + 2});
    }
}

}  // namespace scree
