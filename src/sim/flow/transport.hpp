#pragma once

#include "ledger.hpp"
#include "pockets.hpp"
#include "surface.hpp"

namespace scree {

// Writes a tick's flow into the cells. A cell that is filled, or lies where liquids, heat or colours differ,
// becomes a copy of the one upstream. The borders between liquids then shift until each has its count again.
class Transport {
public:
    explicit Transport(Size world) : mingled_(BlockLayout(world)) {}

    void run(const FlowContext& context, Pockets& pockets, std::span<const SurfaceMove> moves,
             std::span<Ledger> ledgers);

private:
    struct Parcel {
        BlockMember to;
        Cell value;
    };

    void list_blocks(const FlowContext& context);
    [[nodiscard]] std::optional<Point> source_of(const FlowContext& context, int block, Point cell) const;
    [[nodiscard]] std::vector<Parcel> fetch_extras(const FlowContext& context) const;
    [[nodiscard]] std::vector<Parcel> fetch_inside(const FlowContext& context,
                                                   std::span<const int> blocks) const;
    void fetch_inside(const FlowContext& context, int block, std::vector<Parcel>& parcels) const;
    std::vector<Parcel> fetch_gains(const FlowContext& context, const SurfaceMove& move,
                                    Ledger& ledger) const;
    void move_surface(const FlowContext& context, Pockets& pockets, const SurfaceMove& move,
                      std::span<const Parcel> gained, Ledger& ledger);
    void mend_counts(const FlowContext& context, std::span<const int> blocks, Ledger& ledger);

    Vec dither_;
    BlockSet mingled_;
    std::vector<int> blocks_;  // These are the mingled blocks, by pool.
    std::vector<Point> written_;
};

// Returns whether liquids are so finely mixed in and around the block that only motion can part them.
bool is_emulsion(const BlockMap& map, int block);

}  // namespace scree
