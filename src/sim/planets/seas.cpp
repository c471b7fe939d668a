// A sea levels by potential: the highest cells of its surface move to the lowest room beside it. So does a
// mass of powder, but only while it has mountains too high to bear, which is what makes a world of dust
// round.
#include "grid/scans.hpp"
#include "grid/speed.hpp"
#include "planet_pass.hpp"

namespace scree {
namespace {

struct Sea {
    Point first;  // in reading order
    std::vector<std::pair<Point, Point>> moves;
};

class SeaSurvey {
public:
    SeaSurvey(World& world, Marks::View marks)
        : world_(world), materials_(world.materials()), cells_(world.grid.cells()), marks_(marks) {}
    SeaSurvey(const SeaSurvey&) = delete;
    SeaSurvey& operator=(const SeaSurvey&) = delete;
    ~SeaSurvey() {
        for (const Point at : found_) marks_.lanes(at) = 0;
    }

    // Returns no moves for a cell that is in flight, or that an earlier survey has covered.
    Sea from(Point start) {
        Sea sea{start, {}};
        if (marks_.has(start) || speed_of(cells_, start) != Point{}) return sea;
        const bool is_powder = state_at(start) == State::Powder;
        const std::size_t first = found_.size();
        flood(start, is_powder);
        const std::size_t cells = found_.size() - first;
        // Powder that lies on the ground is a heap until it is far larger than a ball of dust need be.
        const bool is_grounded = 4 * footing_ > surface_.size();
        if (is_powder && cells <= (is_grounded ? 2000U : 150U)) return sea;
        // A liquid needs a drop of over a cell, or a cell could go to and fro for ever.
        const float mountain =
            is_grounded ? 11 : std::min(2 + std::sqrt(static_cast<float>(cells)) / 80, 11.F);
        const float least_drop = is_powder ? mountain : 1.3F;  // cells
        sea.first = *std::min_element(found_.begin() + static_cast<std::ptrdiff_t>(first), found_.end(),
                                      comes_before);
        const std::size_t most = std::min(room_.size(), 1 + surface_.size() / (is_powder ? 32 : 8));
        if (most == 0) return sea;
        const std::span<const Height> highest = extremes(surface_, most, -1);
        const std::span<const Height> lowest = extremes(room_, most, 1);
        for (std::size_t pair = 0; pair < most; ++pair) {
            const Point from = highest[pair].at;
            const Point to = lowest[pair].at;
            const float pull = std::max(world_.field.pull_at(Vec::of(from)).length(),
                                        world_.field.pull_at(Vec::of(to)).length());
            if (-highest[pair].key - lowest[pair].key <= least_drop * std::max(pull, 0.01F)) break;
            sea.moves.emplace_back(from, to);
        }
        return sea;
    }

private:
    struct Height {
        Point at;
        float key = 0;
    };

    [[nodiscard]] State state_at(Point at) const { return materials_.physics(*cells_.at(at)).state; }

    // All powders that touch are one mass, and a liquid is room to them.
    void flood(Point start, bool is_powder) {
        surface_.clear();
        room_.clear();
        footing_ = 0;
        const MaterialId own = *cells_.at(start);
        marks_.set(found_.emplace_back(start));
        for (std::size_t next = found_.size() - 1; next < found_.size(); ++next) {
            const Point at = found_[next];
            const std::size_t rooms = room_.size();
            for (const Point step : straight_steps) {
                const Point other = at + step;
                const State state = state_at(other);
                footing_ += state == State::Solid ? 1 : 0;
                if (state <= State::Gas ||
                    (is_powder && state == State::Liquid && *cells_.at(other) < *cells_.at(at))) {
                    if (world_.size().contains(other)) room_.push_back({other});
                } else if ((is_powder ? state == State::Powder : *cells_.at(other) == own) &&
                           !marks_.has(other) && speed_of(cells_, other) == Point{}) {
                    marks_.set(found_.emplace_back(other));
                }
            }
            if (room_.size() > rooms) surface_.push_back({at});
        }
    }

    // Returns the lowest places, or with a sign of -1 the highest.
    std::span<const Height> extremes(std::vector<Height>& places, std::size_t count, float sign) const {
        for (Height& each : places) each.key = sign * world_.field.potential_at(each.at);
        const auto end = places.begin() + static_cast<std::ptrdiff_t>(count);
        std::partial_sort(places.begin(), end, places.end(), [](const Height& a, const Height& b) {
            return a.key != b.key ? a.key < b.key : comes_before(a.at, b.at);
        });
        return {places.begin(), end};
    }

    const World& world_;
    const MaterialTable& materials_;
    const Cells cells_;
    const Marks::View marks_;
    std::vector<Point> found_;
    std::vector<Height> surface_;
    std::vector<Height> room_;
    std::size_t footing_ = 0;  // faces that rest on a solid
};

}  // namespace

// All seas are surveyed before any moves, and then go in an order that does not depend on which tiles are
// awake.
void level_in_the_field(World& world, Marks::View marks, bool everywhere) {
    const MaterialTable& materials = world.materials();
    TileSet due = world.activity.awake();
    due.insert(world.activity.woken());
    if (everywhere) due.fill();
    IdSet levelled;
    for (MaterialId id = materials.first_heavy(); id < materials.first_solid(); ++id) levelled.insert(id);
    std::vector<Sea> seas;
    {
        SeaSurvey survey(world, marks);
        due.for_each([&](Tile tile) {
            cells_among(world, tile, levelled).without(marks).for_each([&](Point at) {
                if (Sea sea = survey.from(at); !sea.moves.empty()) seas.push_back(std::move(sea));
            });
        });
    }
    std::ranges::sort(seas, comes_before, &Sea::first);
    const Dice dice = world.dice(Purpose::Planets).turn(0);
    for (const Sea& sea : seas) {
        for (const auto& [from, to] : sea.moves) {
            world.activity.keep_awake(from);
            const Physics& physics = materials.physics(world.material_at(from));
            const bool has_room = world.material_at(to) < physics.lighter_below &&
                                  materials.physics(world.material_at(to)).state != State::Powder;
            if (has_room && static_cast<int>(dice.roll(from) & 255U) < physics.fluidity)
                world.trade(from, to);
        }
    }
}

}  // namespace scree
