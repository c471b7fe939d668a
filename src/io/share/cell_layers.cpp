#include "cell_layers.hpp"

#include <cmath>
#include <deque>
#include <set>

#include "cell_maker.hpp"
#include "layer_coder.hpp"
#include "scree/error.hpp"
#include "table_fitting.hpp"

namespace scree {
namespace {

// Each row holds the layers in this order. The first packed byte has a bit for each that is not blank.
constexpr std::array layer_planes{MaterialPlane, OfPlane,   HeatPlane,   LifePlane,
                                  BurnPlane,     PartPlane, ChargePlane, ColourPlane};
using LayerRows = std::array<std::vector<std::uint32_t>, layer_planes.size()>;

constexpr std::size_t layer_of(Plane plane) {
    return static_cast<std::size_t>(std::ranges::find(layer_planes, plane) - layer_planes.begin());
}

LayerRows blank_rows(const World& world) {
    LayerRows rows;
    rows.fill(std::vector<std::uint32_t>(static_cast<std::size_t>(world.size().width)));
    return rows;
}

class RowCoder {
public:
    RowCoder(int width, std::uint8_t layers)
        : layers_(layers),
          coders_(layer_planes.size(), LayerCoder(width)),
          above_(static_cast<std::size_t>(width)) {}

    void code(BitCoder& bits, LayerRows& rows, std::size_t materials) {
        coders_[0].code_row(bits, rows[0], {}, {});
        if (std::ranges::max(rows[0]) >= materials) throw Error("a cell holds a material that is not listed");
        for (std::size_t layer = 1; layer < rows.size(); ++layer) {
            if ((layers_ >> layer & 1U) != 0) coders_[layer].code_row(bits, rows[layer], rows[0], above_);
        }
        above_ = rows[0];
    }

private:
    unsigned layers_;
    std::vector<LayerCoder> coders_;
    std::vector<std::uint32_t> above_;
};

// Chooses the precision of temperatures, which is the second packed byte. The few temperatures of a drawing
// keep their tenths; once heat has spread, tenths would be noise.
int steps_to_a_degree(const World& world) {
    constexpr std::size_t few = 32;
    std::set<long> seen;
    for (Point at; at.y < world.size().height && world.grid.uses(HeatPlane); ++at.y) {
        for (at.x = 0; at.x < world.size().width; ++at.x) {
            if (world.material_at(at) != empty_id && world.grid.energies(at.y)[at.x] != 0)
                seen.insert(std::lround(10 * world.temperature_at(at)));
        }
        if (seen.size() > few) return 1;
    }
    return 10;
}

void read_layers(const World& world, int y, const std::array<std::uint32_t, 256>& numbers, int steps,
                 LayerRows& rows) {
    for (auto& row : rows) std::ranges::fill(row, 0);
    for (int x = 0; x < world.size().width; ++x) {
        const MaterialId id = world.material_at({x, y});
        if (id == empty_id) continue;
        const auto byte = [&](Plane plane) { return world.grid.row(plane, y)[x]; };
        const auto set = [&](Plane plane, auto value) {
            rows[layer_of(plane)][static_cast<std::size_t>(x)] = static_cast<std::uint32_t>(value);
        };
        set(MaterialPlane, numbers[id]);
        if (!world.grid.uses(HeatPlane)) continue;
        set(OfPlane, numbers[byte(OfPlane)]);
        if (world.grid.energies(y)[x] != 0)
            set(HeatPlane, std::lround((world.temperature_at({x, y}) - room_temperature) * steps));
        if (world.materials().wiring().kinds[id].dial || world.materials()[id].behaviour == Behaviour::Shoot)
            set(LifePlane, byte(LifePlane));
        set(BurnPlane, byte(BurnPlane) != 0);
        set(PartPlane, byte(PartPlane));
        set(ChargePlane, byte(ChargePlane));
        set(ColourPlane, world.grid.colours(y)[x]);
    }
}

// Rounding must not melt or boil anything.
Energy energy_for(const World& world, Point at, double warmth) {
    const Substance substance{world.material_at(at), world.grid.row(OfPlane, at.y)[at.x]};
    const Thermals& thermals = world.materials().thermals();
    const float shift = world.boiling_shift_at(at);
    const Thermal thermal = thermals[substance].shifted(shift);
    const double in_phase = std::clamp<double>(warmth, thermal.coolest, thermal.warmest);
    if (std::abs(warmth - in_phase) <= 0.5)
        return std::min(std::max(thermal.energy_at(in_phase), thermal.least + 1), thermal.most - 1);
    return thermals.energy(
        substance, std::clamp(room_temperature + warmth, limits::temperature.least, limits::temperature.most),
        world.settings().ambient, shift);
}

void put_layers(const LayerRows& rows, int y, const std::vector<MaterialId>& ids, World& world,
                std::deque<std::pair<Point, std::int32_t>>& warm) {
    const Cells cells = world.grid.cells();
    const CellMaker maker(world);
    const Dice dice = world.dice(Purpose::Paint);
    for (Point at{0, y}; at.x < world.size().width; ++at.x) {
        const auto value = [&](Plane plane) { return rows[layer_of(plane)][static_cast<std::size_t>(at.x)]; };
        if (ids[value(MaterialPlane)] == empty_id) continue;
        if (value(OfPlane) >= ids.size()) throw Error("a cell holds a material that is not listed");
        const Substance substance{ids[value(MaterialPlane)], ids[value(OfPlane)]};
        Cell cell = maker.make(substance, at, static_cast<std::uint8_t>(dice.roll(at)));
        cell.energy = 0;
        if (value(HeatPlane) != 0) warm.emplace_back(at, static_cast<std::int32_t>(value(HeatPlane)));
        for (const Plane plane : {LifePlane, BurnPlane})
            cell.bytes[plane] = static_cast<std::uint8_t>(value(plane));
        cell.part = static_cast<std::uint8_t>(value(PartPlane));
        cell.colour = value(ColourPlane);
        cells.put(cells.at(at), cell);
        if (cells.has(ChargePlane))
            cells.charge(cells.at(at)) = static_cast<std::uint8_t>(value(ChargePlane));
    }
}

}  // namespace

std::string pack_cells(const World& world, const std::vector<std::string>& names) {
    std::array<std::uint32_t, 256> numbers{};
    for (std::uint32_t number = 0; const std::string& name : names)
        numbers[world.materials().id_of(name)] = number++;
    std::uint8_t layers = 1;
    for (std::size_t layer = 1; layer < layer_planes.size(); ++layer) {
        if (!is_blank(world.grid, layer_planes[layer], Rect::of(world.size())))
            layers |= static_cast<std::uint8_t>(1U << layer);
    }
    const int steps = steps_to_a_degree(world);
    BitCoder bits;
    RowCoder coder(world.size().width, layers);
    LayerRows rows = blank_rows(world);
    for (int y = 0; y < world.size().height; ++y) {
        read_layers(world, y, numbers, steps, rows);
        coder.code(bits, rows, names.size());
    }
    return std::string{static_cast<char>(layers), static_cast<char>(steps)} + bits.finish();
}

void unpack_cells(std::string_view packed, const std::vector<std::string>& names, World& world) {
    if (packed.size() < 2 || packed[1] == 0 || names.size() > limits::materials + 1)
        throw Error("the cells are damaged");
    const auto layers = static_cast<std::uint8_t>(packed[0]);
    for (std::size_t layer = 0; layer < layer_planes.size(); ++layer) {
        if ((layers >> layer & 1) != 0) world.grid.use(layer_planes[layer]);
    }
    if (!fit_table(world, entries_named(names, world.index()))) throw Error("the cells are damaged");
    std::vector<MaterialId> ids;
    for (const std::string& name : names)
        world.present.insert(ids.emplace_back(world.materials().id_of(name)));
    BitCoder bits(packed.substr(2));
    RowCoder coder(world.size().width, layers);
    LayerRows rows = blank_rows(world);
    std::deque<std::pair<Point, std::int32_t>> warm;
    const double steps = static_cast<std::uint8_t>(packed[1]);
    for (int y = 0; y < world.size().height; ++y) {
        coder.code(bits, rows, ids.size());
        put_layers(rows, y, ids, world, warm);
        // A boiling point depends on the air that the cell is in, and so on the walls up to two blocks below.
        const int known = y + 1 == world.size().height ? y + 1 : y - 2 * block_side;
        for (; !warm.empty() && warm.front().first.y < known; warm.pop_front()) {
            const auto [at, warmth] = warm.front();
            world.grid.cells().energy(world.grid.cells().at(at)) = energy_for(world, at, warmth / steps);
        }
    }
    world.activity.wake_motion(Rect::of(world.size()));
}

}  // namespace scree
