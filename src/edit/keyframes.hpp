#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "background.hpp"
#include "thread_pool.hpp"
#include "world.hpp"

namespace scree {

// A rectangle of cells that never changes, and that keyframes share.
class Chunk;

// A world as it was. Cheap to copy, and safe to use on any thread.
struct Keyframe {
    [[nodiscard]] World rebuild() const;
    // Without the chunks' own.
    [[nodiscard]] std::size_t bytes() const;

    Size size;
    std::shared_ptr<const MaterialTable> materials;
    Counters counters;
    Settings settings;
    IdSet present;
    std::vector<Sign> signs;
    Rig rig;
    std::vector<std::shared_ptr<Chunk>> chunks;  // null where all is blank
};

// Makes keyframes. It copies what has changed since the last one, and compresses that in the background.
class Recorder {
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
    Background packer_;
};

}  // namespace scree
