#include "reverse_steps.hpp"

#include <bit>
#include <cstring>

#include "snapshot.hpp"

namespace scree {
namespace {

constexpr int line_bytes = 64;
static_assert(tile_width == line_bytes && tile_blocks.width * sizeof(std::int32_t) == line_bytes);

std::uint8_t* first_byte(Air& air, std::size_t plane = 0, Point block = {}) {
    return reinterpret_cast<std::uint8_t*>(air.at(plane, block));
}

}  // namespace

void ReverseStep::Patch::note(std::ptrdiff_t offset, std::uint8_t* old, const std::uint8_t* fresh) {
    std::array<std::uint64_t, line_words> before{};
    std::array<std::uint64_t, line_words> after{};
    std::memcpy(before.data(), old, line_bytes);
    std::memcpy(after.data(), fresh, line_bytes);
    std::uint64_t any = 0;
    for (std::size_t word = 0; word < line_words; ++word) any |= before[word] ^ after[word];
    if (any == 0) return;
    std::memcpy(old, fresh, line_bytes);
    // The changed words move to the front, without a branch that would often be guessed wrong.
    unsigned mask = 0;
    std::size_t count = 0;
    for (std::size_t word = 0; word < line_words; ++word) {
        const unsigned differs = before[word] != after[word] ? 1 : 0;
        before[count] = before[word];
        count += differs;
        mask |= differs << word;
    }
    lines.push_back(static_cast<std::uint32_t>(offset / line_bytes));
    masks.push_back(static_cast<std::uint8_t>(mask));
    words.insert(words.end(), before.begin(), before.begin() + static_cast<std::ptrdiff_t>(count));
}

void ReverseStep::Patch::put_back(std::uint8_t* array) const {
    const std::uint64_t* word = words.data();
    for (std::size_t index = 0; index < lines.size(); ++index) {
        std::uint8_t* const line = array + std::size_t{lines[index]} * line_bytes;
        for (unsigned mask = masks[index]; mask != 0; mask &= mask - 1)
            std::memcpy(line + std::countr_zero(mask) * int{sizeof(*word)}, word++, sizeof(*word));
    }
}

ReverseStep::Patch ReverseStep::Patch::take() {
    Patch copy = *this;
    lines.clear();
    masks.clear();
    words.clear();
    return copy;
}

std::size_t ReverseStep::bytes() const {
    std::size_t total = header_.bytes();
    for (const Patch* patch : {&cells_, &air_})
        total +=
            patch->lines.size() * (sizeof(std::uint32_t) + 1) + patch->words.size() * sizeof(std::uint64_t);
    return total;
}

ReverseStepMaker::ReverseStepMaker(World& world, StateId state)
    : cells_(world.size()),
      air_(world.size()),
      header_(WorldHeader::of(world)),
      state_(state),
      planes_(world.grid.cells().planes) {
    TileSet tiles(world.size());
    world.activity.collect_changes(Watcher::Recorder, tiles);
    tiles.fill();
    tiles.for_each_by_rows([&](Tile tile) {
        compare(world, tile.cells());
        cell_patch_.take();
        air_patch_.take();
    });
}

void ReverseStepMaker::compare(World& world, Rect area) {
    const int tiles = area.width() / tile_width;
    const Cells now = world.grid.cells();
    std::uint8_t* const copy = cells_.cells().origin;
    for (std::size_t plane = 0; plane < planes_; ++plane) {
        for (int y = area.top; y < area.bottom; ++y) {
            std::ptrdiff_t offset = now.bytes_in(plane, now.at({area.left, y})) - now.origin;
            for (int line = 0; line < tiles * plane_list[plane].bytes; ++line, offset += line_bytes)
                cell_patch_.note(offset, copy + offset, now.origin + offset);
        }
    }
    for (std::size_t plane = 0; plane < air_plane_count; ++plane) {
        for (Point block = block_of(area.first()); block.y < area.bottom / block_side; ++block.y) {
            for (block.x = area.left / block_side; block.x < area.right / block_side;
                 block.x += tile_blocks.width) {
                std::uint8_t* const old = first_byte(air_, plane, block);
                air_patch_.note(old - first_byte(air_), old, first_byte(world.air, plane, block));
            }
        }
    }
}

std::optional<ReverseStep> ReverseStepMaker::after_a_tick(World& world, StateId state) {
    if (world.size() != header_.size || &world.index() != &header_.materials->index()) return std::nullopt;
    ReverseStep step;
    step.from = state;
    step.to = std::exchange(state_, state);
    step.header_ = std::exchange(header_, WorldHeader::of(world));
    step.planes_ = planes_ = std::max(planes_, world.grid.cells().planes);
    TileSet changed(world.size());
    world.activity.collect_changes(Watcher::Recorder, changed);
    // Tiles that lie side by side are compared together, since long rows of memory are read faster.
    Rect run;
    changed.for_each_by_rows([&](Tile tile) {
        const Rect cells = tile.cells();
        if (cells.top != run.top || cells.left != run.right) compare(world, std::exchange(run, cells));
        run = run.empty() ? cells : run.joined(cells);
    });
    compare(world, run);
    step.cells_ = cell_patch_.take();
    step.air_ = air_patch_.take();
    return step;
}

void ReverseSteps::add(std::vector<ReverseStep>&& steps, std::uint64_t near) {
    for (ReverseStep& step : steps) {
        const std::size_t bytes = step.bytes();
        const StateId from = step.from;
        if (steps_.try_emplace(from, std::move(step)).second) bytes_ += bytes;
    }
    // Steps from later ticks have been taken already, so those go first.
    const auto remoteness = [&](const auto& each) {
        const std::uint64_t tick = each.first.tick;
        return std::pair{tick > near, std::max(tick, near) - std::min(tick, near)};
    };
    while (bytes_ > most_bytes) {
        const auto furthest = std::ranges::max_element(steps_, {}, remoteness);
        bytes_ -= furthest->second.bytes();
        steps_.erase(furthest);
    }
}

StateId ReverseSteps::reach(StateId from, std::uint64_t tick, std::size_t bytes) const {
    for (std::size_t used = 0; from.tick > tick && used < bytes;) {
        const auto step = steps_.find(from);
        if (step == steps_.end()) break;
        used += step->second.bytes();
        from = step->second.to;
    }
    return from;
}

std::size_t ReverseSteps::bytes_between(StateId from, StateId to) const {
    std::size_t total = 0;
    for (; from != to; from = steps_.at(from).to) total += steps_.at(from).bytes();
    return total;
}

World ReverseSteps::rewind(World&& world, StateId from, StateId to) const {
    const ReverseStep* step = nullptr;
    for (; from != to; from = step->to) {
        step = &steps_.at(from);
        world.grid.use(step->planes_ - 1);
        step->cells_.put_back(world.grid.cells().origin);
        step->air_.put_back(first_byte(world.air));
    }
    // Making a new World drops what the passes had cached about the later state.
    const WorldHeader& header = step->header_;
    World earlier(std::move(world.grid), header.materials, header.counters, header.settings);
    const Rect blocks = blocks_of(Rect::of(header.size));
    for (std::size_t plane = 0; plane < air_plane_count; ++plane) {
        const std::vector<std::uint8_t> bytes = air_bytes(world.air, plane, blocks);
        if (!bytes.empty()) put_air_bytes(bytes.data(), earlier.air, plane, blocks);
    }
    header.complete(earlier);
    return earlier;
}

}  // namespace scree
