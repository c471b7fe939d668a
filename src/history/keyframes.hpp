#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "job.hpp"
#include "thread_pool.hpp"
#include "worker_queue.hpp"
#include "world.hpp"

namespace scree {

// A rectangle of cells that never changes, and that keyframes share.
class Chunk;

// All of a world's state but the planes of its cells and its air.
struct WorldHeader {
    static WorldHeader of(const World& world);
    // The world has the header's materials, counters and settings already. This gives it the rest.
    void complete(World& world) const;
    [[nodiscard]] std::size_t bytes() const;

    Size size;
    std::shared_ptr<const MaterialTable> materials;
    Counters counters;
    Settings settings;
    IdSet present;
    std::vector<Sign> signs;
    Rig rig;
};

// A keyframe is a world as it was. It is cheap to copy, and safe to use on any thread.
struct Keyframe : WorldHeader {
    [[nodiscard]] World rebuild() const;
    // This does the same a chunk at a time. The keyframe and the result must outlive the job.
    [[nodiscard]] Job rebuild_into(std::optional<World>& result) const;
    // This leaves out the chunks' own bytes.
    [[nodiscard]] std::size_t bytes() const;

    std::vector<std::shared_ptr<Chunk>> chunks;  // A chunk is null where all is blank.
};

// Makes keyframes. It copies what has changed since the last one, and compresses that in the background.
class KeyframeMaker {
public:
    // Of all the chunks that exist.
    struct Bytes {
        std::atomic<std::size_t> packed = 0;
        std::atomic<std::size_t> waiting = 0;
    };

    Keyframe capture(World& world, ThreadPool& pool);
    // For a world just rebuilt from `keyframe`, whose chunks the next can then share.
    void go_on_from(const Keyframe& keyframe, World& world);

    [[nodiscard]] std::size_t packed_bytes() const { return bytes_->packed; }
    void finish_packing() { packer_.finish(); }

private:
    std::shared_ptr<Bytes> bytes_ = std::make_shared<Bytes>();
    Keyframe last_;
    WorkerQueue packer_;
};

}  // namespace scree
