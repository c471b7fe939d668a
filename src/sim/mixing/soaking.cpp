// Liquid drains through what is permeable, and water soaks a little way into what is absorbent.
#include "cell_maker.hpp"
#include "grid/scans.hpp"
#include "grid/speed.hpp"
#include "mixing_pass.hpp"
#include "threads/slices.hpp"

namespace scree {
namespace {

// A drop has this much reach. Each cell on its way takes some, and twice as much sideways.
constexpr int longest_seep = 64;

// Says how a material lets liquid through.
struct Medium {
    int resistance = 0;  // It lets nothing through if this is 0.
    Odds odds = 0;       // A drop enters it with these odds in a tick.
    bool takes_only_water = false;
    MaterialId wetted = empty_id;  // It drinks the drop, and becomes this.
};

struct Seep {
    Point from;
    Point way;
};

class Soaker {
public:
    explicit Soaker(World& world) : world_(world), materials_(world.materials()), cells_(world.grid.cells()) {
        const KnownTags& tags = materials_.chemistry().tags();
        fluids_.insert(empty_id);
        water_ = materials_.find("water").value_or(empty_id);
        for (std::size_t index = 1; index < materials_.size(); ++index) {
            const auto id = static_cast<MaterialId>(index);
            const Material& material = materials_[id];
            if (id >= materials_.first_solid()) solids_.insert(id);
            if (id < materials_.first_heavy() || materials_.liquids().contains(id)) fluids_.insert(id);
            if (!world.present.contains(id) || material.state < State::Powder) continue;
            if (tags.permeable.contains(id))
                media_[id] = {1, odds_of(material.state == State::Powder ? 0.25 : 0.04)};
            if (tags.absorbent.contains(id))
                media_[id] = {7, odds_of(0.03), true, materials_.chemistry()[id].wetted};
            if (media_[id].resistance > 0) entrances_.insert(id);
            if (material.behaviour == Behaviour::Filter) media_[id].resistance = 1;
        }
    }

    void find_seeps(Tile tile, std::vector<Seep>& seeps) const {
        const TileCells liquid = cells_among(world_, tile, materials_.flowing());
        if (liquid.empty()) return;
        // Between them, these two cover the tile and a cell all round it.
        const RowsAround left = entrances_around(tile, {-1, 0});
        const RowsAround right = entrances_around(tile, {1, 0});
        const auto in_line = [&](std::size_t row) { return left[row] >> 1U | right[row] << 1U; };
        const Frame& frame = world_.frame();
        const Dice dice = world_.dice(Purpose::Soaking);
        bool is_kept_awake = false;
        for (std::size_t row = 0; row < tile_height; ++row) {
            const Point first = liquid.corner + Point{0, static_cast<int>(row)};
            const Lanes beside = in_line(row) | in_line(row + 2) | left[row + 1] | right[row + 1];
            for (Lanes lanes = liquid.rows[row] & beside; lanes != 0;) {
                const Point at = first + Point{take_next(lanes, true), 0};
                const std::uint64_t roll = dice.roll(at);
                const Point side = frame.across * ((roll & 1U) != 0 ? 1 : -1);
                for (const Point way : {frame.down, side, Point{} - side}) {
                    const Odds odds = media_[*cells_.at(at + way)].odds;
                    const bool is_lucky = roll >> 32U < odds;
                    if (odds == 0 || (is_kept_awake && !is_lucky) || !end_of({at, way})) continue;
                    is_kept_awake = true;
                    if (is_lucky) seeps.push_back({at, way});
                }
            }
        }
        if (is_kept_awake) world_.activity.keep_busy(liquid.corner);
    }

    void run(Seep seep) const {
        const std::optional<Point> end =
            materials_.flowing().contains(*cells_.at(seep.from)) ? end_of(seep) : std::nullopt;
        if (!end) return;
        std::uint8_t* const cell = cells_.at(*end);
        if (*cell < materials_.first_heavy()) return world_.trade(seep.from, *end);
        // The grain keeps its shade and its decoration, and takes in the drop's heat.
        *cell = media_[*cell].wetted;
        if (cells_.has(HeatPlane))
            cells_.energy(cell) = static_cast<Energy>(std::clamp<std::int64_t>(
                std::int64_t{cells_.energy(cell)} + cells_.energy(cells_.at(seep.from)), -most_energy,
                most_energy));
        world_.present.insert(*cell);
        cells_.put(cells_.at(seep.from), blank_cell);
        for (const Point at : {seep.from, *end}) world_.activity.wake_motion(Rect::of(at));
    }

private:
    static constexpr int least_bed = 4;  // cells

    // Does `is_at_rest` for a whole tile, but for the grains' speeds.
    [[nodiscard]] RowsAround entrances_around(Tile tile, Point shift) const {
        RowsAround unsure = rows_around(world_, tile, entrances_, shift);
        RowsAround sure{};
        for (int depth = 0; depth < least_bed && unsure != RowsAround{}; ++depth) {
            const RowsAround solid = rows_around(world_, tile, solids_, shift);
            shift = shift + world_.frame().down;
            const RowsAround fluid = rows_around(world_, tile, fluids_, shift);
            for (std::size_t row = 0; row < sure.size(); ++row) {
                sure[row] |= unsure[row] & solid[row];
                unsure[row] &= ~solid[row] & ~fluid[row];
            }
        }
        std::ranges::transform(sure, unsure, sure.begin(), std::bit_or{});
        return sure;
    }

    // Grains that sink in a clump lie on each other too, but seldom this deep.
    [[nodiscard]] bool is_at_rest(Point grain) const {
        for (int depth = 1; depth <= least_bed; ++depth) {
            const MaterialId below = *cells_.at(grain + world_.frame().down * depth);
            if (below >= materials_.first_solid()) break;
            if (below < materials_.first_heavy() || materials_.liquids().contains(below)) return false;
        }
        return speed_of(cells_, grain) == Point{};
    }

    // Returns the open cell at which the drop comes out, or the dry grain that drinks it.
    [[nodiscard]] std::optional<Point> end_of(Seep seep) const {
        const Frame& frame = world_.frame();
        const MaterialId liquid = *cells_.at(seep.from);
        const Point entrance = seep.from + seep.way;
        if (media_[*cells_.at(entrance)].odds == 0 || materials_.physics(liquid).slow ||
            speed_of(cells_, seep.from) != Point{} ||
            (*cells_.at(entrance) < materials_.first_solid() && !is_at_rest(entrance)))
            return std::nullopt;
        int reach_left = longest_seep;
        Point last = seep.from;
        const std::optional<Point> end = walk(last, seep.way, liquid, reach_left);
        if (seep.way != frame.down) {
            // Without a head, a drop would go to and fro for ever.
            const bool has_head = materials_.liquids().contains(*cells_.at(seep.from - frame.down));
            return has_head || (end && *cells_.at(*end) >= materials_.first_heavy()) ? end : std::nullopt;
        }
        if (end || last == seep.from || materials_.liquids().contains(*cells_.at(last + frame.down)))
            return end;
        // On a floor, it runs to the nearer side.
        std::array ends{last, last};
        std::array left{reach_left, reach_left};
        const std::array found{walk(ends[0], frame.across, liquid, left[0]),
                               walk(ends[1], Point{} - frame.across, liquid, left[1])};
        return found[!found[0] || (found[1] && left[1] > left[0]) ? 1 : 0];
    }

    // Moves `at` on through the media for as long as it can.
    [[nodiscard]] std::optional<Point> walk(Point& at, Point way, MaterialId liquid, int& reach_left) const {
        for (; world_.size().contains(at + way); at = at + way) {
            const MaterialId id = *cells_.at(at + way);
            if (id < materials_.first_heavy()) return at + way;
            const Medium& medium = media_[id];
            if (medium.resistance == 0 || (medium.takes_only_water && liquid != water_)) break;
            if ((reach_left -= medium.resistance * (way == world_.frame().down ? 1 : 2)) < 0) break;
            if (medium.wetted != empty_id) return at + way;
        }
        return std::nullopt;
    }

    World& world_;
    const MaterialTable& materials_;
    const Cells cells_;
    MaterialId water_ = empty_id;
    std::array<Medium, 256> media_{};
    IdSet entrances_;
    IdSet solids_;
    IdSet fluids_;
};

}  // namespace

// All seeps are found before any runs, so that it makes no difference which tiles were awake.
void soak(World& world, ThreadPool& pool) {
    constexpr std::size_t least_tiles = 64;
    const KnownTags& tags = world.materials().chemistry().tags();
    if (world.frame().strength == 0 ||
        (!world.present.meets(tags.permeable) && !world.present.meets(tags.absorbent)))
        return;
    const Soaker soaker(world);
    const Frame& frame = world.frame();
    const Point margin = frame.cell(longest_seep / 2 + 2, longest_seep + 2);
    const std::vector<Tile> tiles = world.activity.busy().grown(margin).by_rows();
    const auto find = [&](Tile tile, std::vector<Seep>& seeps) { soaker.find_seeps(tile, seeps); };
    for (const Seep seep : sliced(pool, tiles, least_tiles).gather<Seep>(find)) soaker.run(seep);
}

}  // namespace scree
