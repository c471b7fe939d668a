// These rules move loose cells in a field. They favour no direction of the grid, so that a heap is round.
#include <numeric>

#include "bodies/fluid_forces.hpp"
#include "grid/scans.hpp"
#include "grid/speed.hpp"
#include "planet_pass.hpp"
#include "staircase.hpp"

namespace scree {
namespace {

constexpr float weakest_pull = 0.002F;  // Less than this moves nothing.
// Cells gain speed as bodies do, so that both orbit alike. This is in sixteenths of a cell a tick.
constexpr float gain_of_speed = body_gravity * one_cell;

struct Slide {
    Point step;
    Vec way;
};

// Lists the steps within reach that are no multiple of a shorter one, shortest first.
std::span<const Slide> all_slides() {
    static const auto slides = [] {
        std::vector<Slide> all;
        for (Point step{0, -field_reach}; step.y <= field_reach; ++step.y) {
            for (step.x = -field_reach; step.x <= field_reach; ++step.x) {
                if (std::gcd(step.x, step.y) == 1)
                    all.push_back({step, Vec::of(step) * (1 / Vec::of(step).length())});
            }
        }
        std::ranges::stable_sort(
            all, {}, [](const Slide& slide) { return std::abs(slide.step.x) + std::abs(slide.step.y); });
        return all;
    }();
    return slides;
}

Point main_axis_of(Vec way) {
    return std::abs(way.x) > std::abs(way.y) ? Point{way.x < 0 ? -1 : 1, 0} : Point{0, way.y < 0 ? -1 : 1};
}

class Faller {
public:
    Faller(World& world, Marks::View marks)
        : world_(world),
          materials_(world.materials()),
          cells_(world.grid.cells()),
          marks_(marks),
          dice_(world.dice(Purpose::Planets)),
          rounding_(static_cast<int>(dice_.roll({-1, -1}) % one_cell)) {}

    void take_turn(Point at) {
        at_ = at;
        id_ = *cells_.at(at);
        if (id_ == empty_id || id_ >= materials_.first_solid() || marks_.has(at)) return;
        if (const Point speed = speed_of(cells_, at); speed != Point{}) return fly(speed);
        if (std::ranges::none_of(straight_steps, [&](Point step) { return outweighs(step); })) return;
        const Vec pull = world_.field.pull_at(Vec::of(at));
        if (pull.length() < weakest_pull) return;
        if (id_ < materials_.first_heavy()) return drift(pull);
        if (is_open(main_axis_of(pull))) return fly({});
        slide(pull);
    }

private:
    [[nodiscard]] MaterialId id(Point step) const { return *cells_.at(at_ + step); }
    [[nodiscard]] const Physics& physics() const { return materials_.physics(id_); }
    [[nodiscard]] bool is_open(Point step) const {
        return id(step) < std::min(materials_.first_heavy(), physics().lighter_below);
    }
    [[nodiscard]] bool outweighs(Point step) const {
        return id(step) < physics().lighter_below && materials_.physics(id(step)).state != State::Powder;
    }
    void set_speed(Point at, Point speed) const {
        *cells_.in(VelocityXPlane, cells_.at(at)) = static_cast<std::uint8_t>(speed.x);
        *cells_.in(VelocityYPlane, cells_.at(at)) = static_cast<std::uint8_t>(speed.y);
    }

    // A cell that goes past an open edge is gone.
    void move(Point step) {
        const Point to = at_ + step;
        // Neighbours mostly wake the same tiles.
        if (const Rect seen = Rect::between(at_, to).grown(field_reach); seen.clipped(woken_) != seen) {
            world_.activity.wake_motion(Rect::between(at_, to));
            woken_ = Tile::of(seen.first()).cells().joined(Tile::of(seen.last()).cells());
        }
        if (!world_.size().contains(to)) return cells_.put(cells_.at(at_), blank_cell);
        if (id(step) != empty_id) marks_.set(at_);
        if (step != Point{}) cells_.swap(cells_.at(at_), cells_.at(to));
        marks_.set(to);
    }

    // A cloud that flies together would otherwise stumble over its own cells, and drop out of its orbit.
    void let_go_first(Point step, Point speed) const {
        constexpr int longest_queue = 48;  // cells
        if (queued_ == longest_queue || id(step) >= materials_.first_solid() ||
            dot(Vec::of(speed_of(cells_, at_ + step)), Vec::of(speed)) <= 0)
            return;
        marks_.set(at_);
        Faller leader = *this;
        ++leader.queued_;
        leader.take_turn(at_ + step);
    }

    // Cells that collide share their speeds, so a cloud of dust keeps its momentum as it gathers.
    void fly(Point speed) {
        constexpr int least_shared = 5;
        const std::uint64_t roll = dice_.roll(at_);
        if (id_ < materials_.first_heavy()) {
            speed = {speed.x * 7 / 8, speed.y * 7 / 8};
        } else {
            const Vec gain = world_.field.pull_at(Vec::of(at_)) * (256 * gain_of_speed);
            speed = speed + Point{dithered(static_cast<int>(gain.x), roll),
                                  dithered(static_cast<int>(gain.y), roll >> 8U)};
            const int most = physics().slow ? slow_speed : top_speed;
            if (const int fastest = std::max(std::abs(speed.x), std::abs(speed.y)); fastest > most)
                speed = {speed.x * most / fastest, speed.y * most / fastest};
        }
        const auto cells = [&](int part) {
            return sign_of(part) * ((std::abs(part) + rounding_) / one_cell);
        };
        Point reached;
        std::optional<Point> struck;
        walk_staircase({}, {cells(speed.x), cells(speed.y)}, [&](Point step) {
            if (!is_open(step)) let_go_first(step, speed);
            if (!is_open(step)) struck = step;
            if (!struck) reached = step;
            return !struck;
        });
        if (const Point ahead = reached + main_axis_of(Vec::of(speed));
            !struck && speed != Point{} && !is_open(ahead))
            struck = ahead;
        if (struck) {
            const Point other = at_ + *struck;
            const Point theirs =
                id(*struck) < materials_.first_solid() && id(*struck) >= materials_.first_heavy()
                    ? speed_of(cells_, other)
                    : Point{};
            const Point sum = speed + theirs;
            const bool stops = theirs == Point{} || std::abs(sum.x) + std::abs(sum.y) < 2 * least_shared;
            speed = stops ? Point{} : Point{sum.x / 2, sum.y / 2};
            if (theirs != Point{}) {
                set_speed(other, stops ? Point{} : sum - speed);
                world_.activity.wake_motion(Rect::of(other));
            }
        }
        set_speed(at_, speed);
        move(reached);
    }

    // The way goes along one axis and then the other, so nothing slips through a diagonal wall.
    [[nodiscard]] bool has_way(Point step, bool across_first) const {
        for (Point at; at != step;) {
            const bool across = at.x != step.x && (across_first || at.y == step.y);
            at = at + (across ? Point{sign_of(step.x), 0} : Point{0, sign_of(step.y)});
            if (!outweighs(at)) return false;
        }
        return true;
    }

    // Powder rests at about half its usual angle, or a world of it would be a lump and not a ball.
    void slide(Vec pull) {
        const float tangent = physics().state == State::Powder
                                  ? static_cast<float>(physics().steepest) / (2 * Frame::unit)
                                  : 0.25F;
        const float least_drop = pull.length() * tangent / std::sqrt(1 + tangent * tangent);
        const Slide* best = nullptr;
        for (const Slide& slide : all_slides()) {
            if (dot(slide.way, pull) > (best == nullptr ? least_drop : dot(best->way, pull) + least_drop) &&
                outweighs(slide.step) && (has_way(slide.step, true) || has_way(slide.step, false)))
                best = &slide;
        }
        if (best == nullptr) return;
        const int ease =
            std::min<int>(physics().fluidity,
                          is_open(best->step) ? 256 : materials_.physics(id(best->step)).fluidity / 3 + 1);
        if (static_cast<int>(dice_.roll(at_) & 255U) >= ease || marks_.has(at_ + best->step))
            return world_.activity.keep_awake(at_);
        move(best->step);
    }

    // A gas takes a random walk that leans along the field, or against it if the gas is light and has not
    // reached the top of the air.
    void drift(Vec pull) {
        constexpr int stray = 48;  // out of 256, each way
        world_.activity.keep_awake(at_);
        const std::uint64_t roll = dice_.roll(at_);
        if (static_cast<int>(roll & 255U) >= physics().fluidity) return;
        const int buoyancy =
            world_.field.is_above_the_air(at_) ? -std::abs(physics().buoyancy) : physics().buoyancy;
        const Vec lean = (pull * 3).no_longer_than(1) * (-2.5F * static_cast<float>(buoyancy));
        const auto stride = [](float toward, std::uint64_t bits) {
            const auto draw = static_cast<float>(bits & 255U);
            return (draw < stray + std::max(toward, 0.F) ? 1 : 0) -
                   (255 - draw < stray + std::max(-toward, 0.F) ? 1 : 0);
        };
        const Point step{stride(lean.x, roll >> 8U), stride(lean.y, roll >> 16U)};
        if (step != Point{} && (has_way(step, true) || has_way(step, false)) &&
            (id(step) == empty_id || dot(Vec::of(step), pull) > 0))
            move(step);
    }

    World& world_;
    const MaterialTable& materials_;
    const Cells cells_;
    const Marks::View marks_;
    const Dice dice_;
    const int rounding_;  // It is the same everywhere, so that what moves together stays together.
    int queued_ = 0;      // This many cells wait for this one to move.
    Rect woken_;
    Point at_;
    MaterialId id_ = empty_id;
};

}  // namespace

// The scan starts from each corner of the world in turn.
void move_in_the_field(World& world, Marks::View marks, bool everywhere) {
    IdSet loose;
    for (MaterialId id = empty_id + 1; id < world.materials().first_solid(); ++id) loose.insert(id);
    const bool leftward = (world.counters.tick & 1U) != 0;
    const bool upward = (world.counters.tick & 2U) != 0;
    const int columns = world.activity.awake().columns();
    const int rows = world.activity.awake().rows();
    Faller faller(world, marks);
    for (int turn = 0; turn < rows * columns; ++turn) {
        const Tile tile{leftward ? columns - 1 - turn % columns : turn % columns,
                        upward ? rows - 1 - turn / columns : turn / columns};
        if (!everywhere && !world.activity.is_due(tile)) continue;
        const TileCells cells = cells_among(world, tile, loose);
        for (int line = 0; line < tile_height; ++line) {
            const int y = upward ? tile_height - 1 - line : line;
            for (Lanes rest = cells.rows[static_cast<std::size_t>(y)]; rest != 0;) {
                const int x = leftward ? tile_width - 1 - std::countl_zero(rest) : std::countr_zero(rest);
                rest ^= Lanes{1} << x;
                faller.take_turn(cells.corner + Point{x, y});
            }
        }
    }
    world.activity.woken().for_each([&](Tile tile) { marks.clear(tile); });
}

}  // namespace scree
