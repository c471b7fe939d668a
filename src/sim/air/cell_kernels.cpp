// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "air/cell_kernels.cpp"
#include <hwy/foreach_target.h>  // must precede highway.h
//
#include <hwy/highway.h>

#include "air_pass.hpp"
#include "cell_kernels.hpp"
#include "grid/speed.hpp"
#include "grid/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

// This energy is one degree. Carrying less would only keep more of the world awake.
constexpr Energy least_carried = 2048;

constexpr unsigned whole_block = 0xffff;

// The cells of a tile, and of the blocks around it, that are empty and in their block's air.
class Airspace {
public:
    HWY_INLINE Airspace(const World& world, Tile tile) {
        const Rect area = tile.cells();
        for (int y = -block_side; y < tile_height + block_side; ++y) {
            const MaterialId* const ids = world.grid.row(MaterialPlane, area.top + y) + area.left;
            at(y).here = lanes_with(empty_id, ids);
            if (y < 0 || y >= tile_height) continue;
            at(y).left = lanes_with(empty_id, ids - block_side);
            at(y).right = lanes_with(empty_id, ids + block_side);
        }
        for (int y = -block_side; y < tile_height + block_side; y += block_side) {
            const Room* const rooms = &world.air.rooms[world.air.index(block_of({area.left, area.top + y}))];
            for (int block = -1; block <= tile_blocks.width; ++block) {
                if (rooms[block].region != whole_block) shut(block, y, ~unsigned{rooms[block].region});
            }
        }
    }

    // `left` and `right` describe the cells one block to the left and to the right.
    struct Row {
        Lanes here = 0;
        Lanes left = 0;
        Lanes right = 0;
    };
    [[nodiscard]] Row& at(int y) { return rows_[static_cast<std::size_t>(y + block_side)]; }

private:
    HWY_INLINE void shut(int block, int top, unsigned cells) {
        const auto lanes_at = [](int place) {
            return place >= 0 && place < tile_blocks.width ? Lanes{1} << (place * block_side) : 0;
        };
        for (int y = top; y < top + block_side; ++y, cells >>= block_side) {
            at(y).here &= ~(lanes_at(block) * (cells & 15U));
            at(y).left &= ~(lanes_at(block + 1) * (cells & 15U));
            at(y).right &= ~(lanes_at(block - 1) * (cells & 15U));
        }
    }

    std::array<Row, tile_height + 2 * block_side> rows_;
};

// Holds, for each column of a row of blocks, the 32nds of its heat that move across and along. Leftward and
// upward shares are negative.
struct Shares {
    HWY_INLINE Shares(const Air& air, Point first) {
        constexpr int flow_of_a_share = flow_of_unit_wind * block_side / 2 / 32;
        constexpr float most_share = 28;
        const std::int32_t* const u = air.at(AirRight, first);
        const std::int32_t* const v = air.at(AirDown, first);
        const std::uint8_t* const faces = &air.faces[air.index(first)];
        const std::ptrdiff_t row = air.stride();
        std::array<std::array<int, tile_blocks.width>, 2> signed_shares;
        for (std::size_t block = 0; block < tile_blocks.width; ++block) {
            const auto i = static_cast<std::ptrdiff_t>(block);
            const int x = (u[i] + u[i - 1]) / 2 / flow_of_a_share;
            const int y = (v[i] + v[i - row]) / 2 / flow_of_a_share;
            const float both = std::max(static_cast<float>(std::abs(x) + std::abs(y)), most_share);
            const int left = faces[i - 1];
            const int above = faces[i - row];
            const int own = faces[i];
            signed_shares[0][block] = static_cast<int>(static_cast<float>(x) * most_share / both) &
                                      -((x < 0 ? left : own) & Air::joins_right);
            signed_shares[1][block] = static_cast<int>(static_cast<float>(y) * most_share / both) &
                                      -(((y < 0 ? above : own) & Air::joins_down) / Air::joins_down);
        }
        for (std::size_t x = 0; x < tile_width; x += block_side) {
            std::fill_n(&across[x], block_side, signed_shares[0][x / block_side]);
            std::fill_n(&along[x], block_side, signed_shares[1][x / block_side]);
        }
        for (std::size_t x = 0; x < tile_width; x += hn::Lanes(words)) {
            rightward |= wide_lanes_of(hn::Gt(hn::Load(words, &across[x]), hn::Zero(words)), x);
            leftward |= wide_lanes_of(hn::Lt(hn::Load(words, &across[x]), hn::Zero(words)), x);
            downward |= wide_lanes_of(hn::Gt(hn::Load(words, &along[x]), hn::Zero(words)), x);
            upward |= wide_lanes_of(hn::Lt(hn::Load(words, &along[x]), hn::Zero(words)), x);
        }
    }

    alignas(64) std::array<int, tile_width> across;
    alignas(64) std::array<int, tile_width> along;
    Lanes rightward = 0;
    Lanes leftward = 0;
    Lanes downward = 0;
    Lanes upward = 0;
};

HWY_INLINE void survey_wind(const Air& air, Point first, const air_cells::Heaving& heaving,
                            std::array<std::uint32_t, tile_blocks.width>& unheaved) {
    const std::int32_t* const u = air.at(AirRight, first);
    const std::int32_t* const v = air.at(AirDown, first);
    const std::ptrdiff_t stride = air.stride();
    std::array<int, tile_blocks.width> steps;
    for (std::ptrdiff_t i = 0; i < tile_blocks.width; ++i) {
        const int flow = std::max(std::abs(u[i] + u[i - 1]), std::abs(v[i] + v[i - stride])) / 2;
        steps[static_cast<std::size_t>(i)] =
            flow < least_felt_flow
                ? 0
                : std::min(flow / flow_of_unit_wind + 1, static_cast<int>(heaving.size()) - 1);
    }
    for (std::size_t i = 0; i < steps.size(); ++i)
        unheaved[i] = heaving[static_cast<std::size_t>(steps[i])] * 0x01010101U;
}

HWY_INLINE void add_heat(Energy* to, WordVector gain) {
    const WordVector most = hn::Set(words, most_energy);
    hn::StoreU(hn::Clamp(hn::Add(hn::LoadU(words, to), gain), hn::Neg(most), most), words, to);
}

}  // namespace

std::array<Lanes, tile_height> unsealed_air_cells(const World& world, Tile tile) {
    const Rect area = tile.cells_in(world.size());
    std::array<Lanes, tile_height> rows{};
    for (int y = area.top; y < area.bottom; ++y) {
        const Lanes sealed =
            lanes_in(world.materials().wiring().seals, world.grid.row(MaterialPlane, y) + area.left);
        rows[static_cast<std::size_t>(y - area.top)] = ~sealed & ~Lanes{0} >> (tile_width - area.width());
    }
    return rows;
}

std::array<Lanes, tile_height> blown_air_cells(const World& world, Tile tile,
                                               const air_cells::Heaving& heaving) {
    const Rect area = tile.cells_in(world.size());
    const ByteVector last_poured = all(world.materials().first_solid() - 1);
    const ByteVector first_heavy = all(world.materials().first_heavy());
    const std::ptrdiff_t stride = world.grid.energies(1) - world.grid.energies(0);
    std::array<Lanes, tile_height> rows{};
    // Each block's entry repeats one byte four times: the lowest id that its wind cannot heave, or 0 if the
    // wind is too weak to feel.
    alignas(64) std::array<std::uint32_t, tile_blocks.width> unheaved;
    for (int y = area.top, surveyed = -1; y < area.bottom; ++y) {
        const MaterialId* const row = world.grid.row(MaterialPlane, y) + area.left;
        prefetch_row(row + tile_width);
        Lanes blown = 0;
        Lanes gases = 0;
        for (std::size_t i = 0; i < tile_width; i += hn::Lanes(bytes)) {
            const ByteVector ids = hn::Load(bytes, row + i);
            const ByteMask loose = hn::AndNot(is_zero(ids), at_most(ids, last_poured));
            if (hn::AllFalse(bytes, loose)) continue;
            if (std::exchange(surveyed, y / block_side) != y / block_side)
                survey_wind(world.air, block_of({area.left, y}), heaving, unheaved);
            const ByteVector least =
                hn::Load(bytes, reinterpret_cast<const std::uint8_t*>(unheaved.data()) + i);
            ByteVector lightest = ids;
            for (const std::ptrdiff_t offset : {std::ptrdiff_t{-1}, std::ptrdiff_t{1}, -stride, stride})
                lightest = hn::Min(lightest, hn::LoadU(bytes, row + i + offset));
            const ByteMask buried = hn::And(at_most(first_heavy, lightest), at_most(least, ids));
            const ByteMask felt = hn::AndNot(hn::Or(buried, is_zero(least)), loose);
            blown |= lanes_of(felt, i);
            gases |= lanes_of(hn::AndNot(at_most(first_heavy, ids), felt), i);
        }
        rows[static_cast<std::size_t>(y - area.top)] = blown;
        if (blown == 0) continue;
        for (const Plane plane : {VelocityXPlane, VelocityYPlane})
            prefetch_row(world.grid.row(plane, y) + area.left);
        if (gases == 0) continue;
        for (const Plane plane : {ShadePlane, LifePlane, BurnPlane, OfPlane})
            prefetch_row(world.grid.row(plane, y) + area.left);
        prefetch_row(world.grid.energies(y) + area.left);
    }
    return rows;
}

bool tile_feels_pressure(const World& world, Tile tile) {
    const Rect area = tile.cells().grown({16, block_side});
    for (int y = area.top; y < area.bottom; ++y) {
        ByteMask any = mask_of(0, 0);
        for (int x = area.left; x < area.right; x += static_cast<int>(hn::Lanes(bytes))) {
            const ByteVector ids = hn::LoadU(bytes, world.grid.row(MaterialPlane, y) + x);
            any = hn::Or(any, is_in(world.materials().wiring().feels_pressure, ids));
        }
        if (!hn::AllFalse(bytes, any)) return true;
    }
    return false;
}

bool carry_tile_heat(World& world, Tile tile) {
    const Cells cells = world.grid.cells();
    const Rect area = tile.cells();
    // Heat is read from a copy, or it would run on from block to block in the direction of the scan.
    alignas(64) std::array<std::array<Energy, tile_width>, tile_height> before;
    std::array<Lanes, tile_height> warm{};
    Lanes any_warm = 0;
    for (std::size_t y = 0; y < tile_height; ++y) {
        const Energy* const energies = world.grid.energies(area.top + static_cast<int>(y)) + area.left;
        prefetch_row(energies + tile_width);
        for (std::size_t x = 0; x < tile_width; x += hn::Lanes(words)) {
            const WordVector heat = hn::Load(words, energies + x);
            hn::Store(hn::ShiftRight<5>(heat), words, &before[y][x]);
            warm[y] |= wide_lanes_of(hn::Gt(hn::Abs(heat), hn::Set(words, least_carried)), x);
        }
        any_warm |= warm[y];
    }
    if (any_warm == 0) return false;
    Airspace space(world, tile);
    const std::ptrdiff_t block_row = block_side * cells.row_stride;
    bool moved = false;
    for (int top = 0; top < tile_height; top += block_side) {
        const Shares shares(world.air, block_of({area.left, area.top + top}));
        for (int y = top; y < top + block_side; ++y) {
            const auto row = static_cast<std::size_t>(y);
            const Lanes giving = warm[row] & space.at(y).here;
            const Lanes right = giving & shares.rightward & space.at(y).right;
            const Lanes left = giving & shares.leftward & space.at(y).left;
            const Lanes down = giving & shares.downward & space.at(y + block_side).here;
            const Lanes up = giving & shares.upward & space.at(y - block_side).here;
            Energy* const energies = &cells.energy(cells.at({area.left, area.top + y}));
            const auto give = [&](Lanes lanes, const std::array<int, tile_width>& parts,
                                  std::ptrdiff_t offset) HWY_ATTR {
                while (lanes != 0) {
                    const auto x =
                        static_cast<std::size_t>(std::countr_zero(lanes)) & ~(hn::Lanes(words) - 1);
                    const WordVector part = hn::IfThenElseZero(
                        wide_mask_of(lanes, x),
                        hn::Mul(hn::Load(words, &before[row][x]), hn::Abs(hn::Load(words, &parts[x]))));
                    hn::Store(hn::Sub(hn::Load(words, energies + x), part), words, energies + x);
                    add_heat(energies + x + offset, part);
                    lanes &= ~Lanes{0} << x << hn::Lanes(words);
                }
            };
            give(right, shares.across, block_side);
            give(down, shares.along, block_row);
            give(up, shares.along, -block_row);
            give(left, shares.across, -block_side);
            moved |= (right | left | down | up) != 0;
        }
    }
    return moved;
}

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(unsealed_air_cells);
HWY_EXPORT(blown_air_cells);
HWY_EXPORT(tile_feels_pressure);
HWY_EXPORT(carry_tile_heat);

std::array<Lanes, tile_height> air_cells::blown_cells(const World& world, Tile tile, const Heaving& heaving) {
    return HWY_DYNAMIC_DISPATCH(blown_air_cells)(world, tile, heaving);
}

bool air_cells::feels_pressure(const World& world, Tile tile) {
    return HWY_DYNAMIC_DISPATCH(tile_feels_pressure)(world, tile);
}

bool air_cells::carry_heat(World& world, Tile tile) {
    return HWY_DYNAMIC_DISPATCH(carry_tile_heat)(world, tile);
}

std::array<Lanes, tile_height> air_cells::unsealed_cells(const World& world, Tile tile) {
    return HWY_DYNAMIC_DISPATCH(unsealed_air_cells)(world, tile);
}

}  // namespace scree
#endif
