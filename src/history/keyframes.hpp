#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "components/components.hpp"
#include "threads/job.hpp"
#include "threads/thread_pool.hpp"
#include "threads/worker_queue.hpp"

namespace scree {

// A chunk is an immutable rectangle of cells that keyframes share.
class Chunk;

// A header holds all of a world's state but the planes of its cells and its air.
struct WorldHeader {
    static WorldHeader of(const World& world);
    // Restores the rest of the header to a world that already has its materials, counters and settings.
    void complete(World& world) const;
    // The count leaves out the materials, which headers mostly share.
    [[nodiscard]] std::size_t bytes() const;
    // Estimates the memory of the material table and the catalogue, where they are not those of `other`.
    [[nodiscard]] std::size_t material_bytes_beside(const WorldHeader& other) const;

    Size size;
    std::shared_ptr<const MaterialTable> materials;
    Counters counters;
    Settings settings;
    IdSet present;
    Components components;
};

// A keyframe is a world as it was. It is cheap to copy, and safe to use on any thread.
struct Keyframe : WorldHeader {
    [[nodiscard]] World rebuild() const;
    // Rebuilds a chunk at a time. The keyframe and the result must outlive the job.
    [[nodiscard]] Job rebuild_into(std::optional<World>& result) const;
    // The count leaves out the chunks' own bytes.
    [[nodiscard]] std::size_t bytes() const;

    std::vector<std::shared_ptr<Chunk>> chunks;  // A chunk is null where all is blank.
};

// Makes keyframes. It copies what has changed since the last one, and compresses that in the background.
class KeyframeMaker {
public:
    // Totals the bytes of all the chunks that exist.
    struct Bytes {
        std::atomic<std::size_t> packed = 0;
        std::atomic<std::size_t> waiting = 0;
    };

    Keyframe capture(World& world, ThreadPool& pool);
    // Notes that the world was just rebuilt from `keyframe`, so that the next keyframe can share its chunks.
    void go_on_from(const Keyframe& keyframe, World& world);

    [[nodiscard]] std::size_t packed_bytes() const { return bytes_->packed; }
    void finish_packing() { packer_.finish(); }

private:
    std::shared_ptr<Bytes> bytes_ = std::make_shared<Bytes>();
    Keyframe last_;
    WorkerQueue packer_;
};

}  // namespace scree
