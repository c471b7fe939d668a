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
    void fetch_extras(const FlowContext& context);
    void fetch_inside(const FlowContext& context, int block);
    void fetch_gains(const FlowContext& context, const SurfaceMove& move, Ledger& ledger);
    void move_surface(const FlowContext& context, Pockets& pockets, const SurfaceMove& move, Ledger& ledger);
    void mend_counts(const FlowContext& context, std::span<const int> blocks, Ledger& ledger);

    Vec dither_;
    BlockSet mingled_;
    std::vector<int> blocks_;  // These are the mingled blocks, by pool.
    std::vector<Parcel> inside_;
    std::vector<Parcel> gained_;
    std::vector<Point> written_;
};

// Returns whether liquids are so finely mixed in and around the block that only motion can part them.
bool is_emulsion(const BlockMap& map, int block);

}  // namespace scree
