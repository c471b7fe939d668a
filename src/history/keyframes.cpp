#include "keyframes.hpp"

#include <xxhash.h>

#include <bitset>
#include <mutex>

#include "compression.hpp"
#include "snapshot.hpp"

namespace scree {
namespace {

// A chunk is large enough to compress well, and small enough that a stroke copies little.
constexpr Size chunk_size{4 * tile_width, 4 * tile_height};
// With more uncompressed bytes than this, the tick waits for compression to catch up.
constexpr std::size_t most_bytes_waiting = std::size_t{96} << 20;

int chunks_across(Size world) {
    return (world.width - 1) / chunk_size.width + 1;
}

int chunk_index(Point cell, Size world) {
    return cell.y / chunk_size.height * chunks_across(world) + cell.x / chunk_size.width;
}

Rect chunk_area(int index, Size world) {
    const Point corner{index % chunks_across(world) * chunk_size.width,
                       index / chunks_across(world) * chunk_size.height};
    return Rect::at(corner, chunk_size).clipped(Rect::of(world));
}

}  // namespace

class Chunk {
public:
    Chunk(const World& world, Rect area, std::shared_ptr<KeyframeMaker::Bytes> total)
        : total_(std::move(total)) {
        const Grid& grid = world.grid;
        std::size_t cell_bytes = 0;
        for (std::size_t plane = 0; plane < plane_count; ++plane) {
            planes_[plane] = !is_blank(grid, plane, area);
            if (planes_[plane])
                cell_bytes += static_cast<std::size_t>(area.size().area() * plane_list[plane].bytes);
        }
        raw_.reserve(cell_bytes + static_cast<std::size_t>(blocks_of(area).size().area()) * air_plane_count *
                                      sizeof(std::int32_t));
        for_each_row(area, [&](std::size_t plane, int y, int bytes) {
            const std::uint8_t* const row = grid.row(plane, y) + area.left * plane_list[plane].bytes;
            raw_.insert(raw_.end(), row, row + bytes);
        });
        for (std::size_t plane = 0; plane < air_plane_count; ++plane) {
            const std::vector<std::uint8_t> bytes = air_bytes(world.air, plane, blocks_of(area));
            planes_[plane_count + plane] = !bytes.empty();
            raw_.insert(raw_.end(), bytes.begin(), bytes.end());
        }
        length_ = raw_.size();
        digest_ = XXH3_128bits(raw_.data(), length_);
        total_->waiting += length_;
    }
    Chunk(const Chunk&) = delete;
    Chunk& operator=(const Chunk&) = delete;
    ~Chunk() {
        total_->waiting -= raw_.size();
        total_->packed -= packed_.size();
    }

    [[nodiscard]] bool is_empty() const { return length_ == 0; }
    [[nodiscard]] bool equals(const Chunk& other) const {
        return planes_ == other.planes_ && XXH128_isEqual(digest_, other.digest_) != 0;
    }

    void pack() {
        // This thread gives way to all others, so it must not hold the lock for long: an undo or an autosave
        // would wait for it. No other thread writes to the raw bytes.
        std::string packed = compress(raw_, Effort::Quick);
        const std::lock_guard lock(mutex_);
        packed_ = std::move(packed);
        total_->packed += packed_.size();
        total_->waiting -= raw_.size();
        raw_ = std::vector<std::uint8_t>();
    }

    void put(World& world, Rect area) {
        Grid& grid = world.grid;
        const std::lock_guard lock(mutex_);
        std::vector<std::uint8_t> unpacked;
        if (raw_.empty()) unpacked = decompress(packed_, length_);
        const std::uint8_t* from = (raw_.empty() ? unpacked : raw_).data();
        const Cells cells = grid.cells();
        for_each_row(area, [&](std::size_t plane, int y, int bytes) {
            grid.use(plane);
            std::copy_n(from, bytes, cells.bytes_in(plane, cells.at({area.left, y})));
            from += bytes;
        });
        for (std::size_t plane = 0; plane < air_plane_count; ++plane) {
            if (!planes_[plane_count + plane]) continue;
            put_air_bytes(from, world.air, plane, blocks_of(area));
            from += blocks_of(area).size().area() * int{sizeof(std::int32_t)};
        }
    }

private:
    template <class Visit>
    void for_each_row(Rect area, Visit visit) const {
        for (std::size_t plane = 0; plane < plane_count; ++plane) {
            for (int y = area.top; y < area.bottom && planes_[plane]; ++y)
                visit(plane, y, area.width() * plane_list[plane].bytes);
        }
    }

    std::shared_ptr<KeyframeMaker::Bytes> total_;
    std::bitset<plane_count + air_plane_count> planes_;  // the planes that are not blank
    std::size_t length_ = 0;
    XXH128_hash_t digest_{};
    std::mutex mutex_;  // guards `raw_` and `packed_`, of which one is empty
    std::vector<std::uint8_t> raw_;
    std::string packed_;
};

WorldHeader WorldHeader::of(const World& world) {
    return {world.size(),   world.shared_materials(),
            world.counters, world.settings(),
            world.present,  Components::copy(world, Rect::of(world.size()))};
}

void WorldHeader::complete(World& world) const {
    world.present = present;
    components.paste(world, {.corner = {}, .cleared = {}, .arrived = [](Point /*at*/) { return true; }});
}

std::size_t WorldHeader::bytes() const {
    return sizeof(WorldHeader) + components.bytes();
}

std::size_t WorldHeader::material_bytes_beside(const WorldHeader& other) const {
    if (materials == other.materials) return 0;
    std::size_t total = sizeof(MaterialTable) + 2 * 256 * sizeof(Thermal);
    for (std::size_t id = 0; id < materials->size(); ++id) {
        total += sizeof(MaterialChemistry) + sizeof(PartKind) +
                 materials->chemistry()[static_cast<MaterialId>(id)].rules.capacity() * sizeof(ReactionRule);
    }
    // With its texts, lists and links, a material takes about three times its own size.
    if (&materials->index() != &other.materials->index())
        total += materials->index().size() * 3 * sizeof(Material);
    return total;
}

World Keyframe::rebuild() const {
    std::optional<World> world;
    rebuild_into(world).finish();
    return std::move(*world);
}

Job Keyframe::rebuild_into(std::optional<World>& result) const {
    World& world = result.emplace(size, materials, counters, settings);
    for (std::size_t index = 0; index < chunks.size(); ++index) {
        if (!chunks[index]) continue;
        chunks[index]->put(world, chunk_area(static_cast<int>(index), size));
        co_yield static_cast<double>(index) / static_cast<double>(chunks.size());
    }
    complete(world);
}

std::size_t Keyframe::bytes() const {
    return WorldHeader::bytes() + chunks.size() * sizeof(chunks.front());
}

Keyframe KeyframeMaker::capture(World& world, ThreadPool& pool) {
    const Size size = world.size();
    if (last_.size != size)
        last_.chunks.assign(static_cast<std::size_t>(chunk_index(Rect::of(size).last(), size)) + 1, nullptr);
    last_ = {WorldHeader::of(world), std::move(last_.chunks)};

    TileSet changed(size);
    world.activity.collect_changes(Watcher::Recorder, changed);
    std::vector<int> stale;
    changed.for_each([&](Tile tile) { stale.push_back(chunk_index(tile.cells().first(), size)); });
    std::ranges::sort(stale);
    stale.erase(std::unique(stale.begin(), stale.end()), stale.end());

    if (bytes_->waiting > most_bytes_waiting) packer_.finish();
    std::vector<std::weak_ptr<Chunk>> fresh(stale.size());
    const auto copy = [&](int job) {
        const int index = stale[static_cast<std::size_t>(job)];
        auto chunk = std::make_shared<Chunk>(world, chunk_area(index, size), bytes_);
        auto& kept = last_.chunks[static_cast<std::size_t>(index)];
        if (kept && kept->equals(*chunk)) return;
        kept = chunk->is_empty() ? nullptr : std::move(chunk);
        fresh[static_cast<std::size_t>(job)] = kept;
    };
    pool.run(static_cast<int>(stale.size()), std::ref(copy), stale.size() > 4);
    for (const std::weak_ptr<Chunk>& each : fresh) {
        packer_.add([each] {
            if (const auto chunk = each.lock()) chunk->pack();
        });
    }
    return last_;
}

void KeyframeMaker::go_on_from(const Keyframe& keyframe, World& world) {
    last_ = keyframe;
    TileSet already_kept(world.size());
    world.activity.collect_changes(Watcher::Recorder, already_kept);
}

}  // namespace scree
