#pragma once

#include "flow_context.hpp"

namespace scree {

// Names a cell and the block that it is a member of.
struct BlockMember {
    int block;
    Point cell;
};

// Lists the cells that a pool is to fill and to leave.
struct SurfaceMove {
    std::vector<BlockMember> gains;
    std::vector<BlockMember> losses;
};

// Decides where the surface goes. The flow says how full each block near it should be, and each pool gives
// exactly the cells that it has to the strongest claims. The remainder becomes the blocks' credit.
class Surface {
public:
    explicit Surface(Size world);

    // Returns a move for each pool. Gains exceed losses by as much of the pool's store as there is room for.
    std::span<const SurfaceMove> run(const FlowContext& context);

private:
    struct Account {
        int block;
        int pool;
        float target = 0;  // cells
        float stir = 0;    // So many of its cells are about to change.
        int places = 0;
        bool is_traced = false;
        std::size_t first_claim = 0;
    };
    struct Claim {
        float strength;
        BlockMember member;
    };

    void list_blocks(const FlowContext& context);
    bool trace(const FlowContext& context, int block);
    Account measure(const FlowContext& context, int block);
    void open_account(const FlowContext& context, Account account);
    void claim(const FlowContext& context, const Account& account);
    void settle(const FlowContext& context, std::span<Account> accounts, SurfaceMove& move);
    [[nodiscard]] std::uint8_t& want(Point cell) {
        return wants_[(cell.y + margin) * stride_ + cell.x + margin];
    }

    static constexpr int margin = 2 * block_side;  // cells

    std::ptrdiff_t stride_;
    // Says how full the place is that the flow brings to each cell, from 1 to 255, or 0 if it stays as it is.
    Zeroed<std::uint8_t> wants_;
    BlockSet near_;
    std::vector<int> blocks_;
    std::vector<Account> accounts_;
    std::vector<Claim> claims_;
    std::vector<std::uint64_t> ranks_;
    std::vector<SurfaceMove> moves_;
};

}  // namespace scree
