#include "plain_scan.hpp"

#include <limits>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "assets.hpp"
#include "scree/files.hpp"
#include "stopwatch.hpp"

namespace scree {
namespace textbook {

// The baseline of every speed figure. Tidying or tuning this loop would change them all.
// clang-format off
// NOLINTBEGIN
enum : std::uint8_t { Empty, Oil, Water, Sand };  // by density
constexpr int W = 1920, H = 1080;

static std::uint32_t state = 2463534242u;
static std::uint32_t next() {
    state ^= state << 13;
    state ^= state >> 17;
    return state ^= state << 5;
}

static void step(std::uint8_t* g, bool rightward) {
    for (int y = H - 1; y >= 0; --y)
        for (int i = 0; i < W; ++i) {
            const int x = rightward ? i : W - 1 - i;
            std::uint8_t* c = g + y * W + x;
            const std::uint8_t m = *c;
            if (m == Empty) continue;
            if (y < H - 1) {
                if (c[W] < m) { std::swap(*c, c[W]); continue; }
                const bool left = x > 0 && c[W - 1] < m, right = x < W - 1 && c[W + 1] < m;
                if (left || right) { std::swap(*c, c[left && (!right || next() & 1) ? W - 1 : W + 1]); continue; }
            }
            const int back = rightward ? -1 : 1;
            if (m != Sand && x + back >= 0 && x + back < W && c[back] < m) std::swap(*c, c[back]);
        }
}
// NOLINTEND
// clang-format on

}  // namespace textbook

std::vector<double> time_plain_scan(const Sandbox& sandbox, std::uint64_t ticks) {
    if (sandbox.size() != Size{textbook::W, textbook::H} || sandbox.settings().edges != Edges::Solid ||
        !sandbox.pending().empty()) {
        return {};
    }
    const std::map<std::string, std::uint8_t> codes{{"empty", textbook::Empty},
                                                    {"oil", textbook::Oil},
                                                    {"water", textbook::Water},
                                                    {"sand", textbook::Sand}};
    std::vector<std::uint8_t> grid;
    for (int y = 0; y < textbook::H; ++y) {
        for (int x = 0; x < textbook::W; ++x) {
            const auto code = codes.find(sandbox.material_at({x, y}).name);
            if (code == codes.end()) return {};
            grid.push_back(code->second);
        }
    }
    std::vector<double> times;
    for (std::uint64_t tick = 0; tick < ticks; ++tick)
        times.push_back(milliseconds_for([&] { textbook::step(grid.data(), tick % 2 == 1); }));
    return times;
}

double time_budget(std::uint64_t ticks, int repeats) {
    const assets::File& avalanche = assets::bench_scenes().front();
    const Sandbox sandbox = load_bytes(avalanche.bytes, avalanche.name).sandbox;
    double best = std::numeric_limits<double>::infinity();
    for (int repeat = 0; repeat < repeats; ++repeat)
        best = std::min(best, mean_of(time_plain_scan(sandbox, ticks)));
    return best;
}

}  // namespace scree
