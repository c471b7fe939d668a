#pragma once

#include <mutex>

#include "video/recording.hpp"

namespace scree {

// Plays a recording over and over, and works out its size, each on a queue of its own.
class RecordPreview {
public:
    struct Showing {
        // The picture shows the whole world. It is null until the first is drawn.
        std::shared_ptr<const Picture> picture;
        double played = 0;                    // from 0 to 1
        std::optional<std::uintmax_t> bytes;  // The file's size is set once it has been estimated.
        std::string problem;                  // A problem says why there will be no estimate.
    };

    RecordPreview() = default;
    RecordPreview(const RecordPreview&) = delete;
    RecordPreview& operator=(const RecordPreview&) = delete;
    ~RecordPreview();

    // Call on each frame. `size` is the picture's, in pixels.
    Showing show(const Recording& recording, Size size);

private:
    struct Wanted {
        friend bool operator==(const Wanted&, const Wanted&) = default;

        Recording recording;
        Size size;
    };

    using Work = Job (RecordPreview::*)(Recording, std::stop_token);
    struct Worker {
        std::stop_source stop;
        WorkerQueue thread{0};  // The priority is normal, since the player is waiting.
    };

    void restart(Worker& worker, Work work);
    Job play(Recording recording, std::stop_token stop);
    Job estimate(Recording recording, std::stop_token stop);

    std::mutex mutex_;  // The mutex guards the two members below.
    Wanted wanted_;
    Showing showing_;
    Worker player_;
    Worker estimator_;
};

}  // namespace scree
