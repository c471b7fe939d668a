#pragma once

#include <mutex>

#include "record/recording.hpp"

namespace scree {

// Plays a recording over and over, and works out its size, each on a thread of its own.
class RecordPreview {
public:
    struct Showing {
        std::shared_ptr<const Picture> picture;  // of the whole world; null until the first is drawn
        double played = 0;                       // from 0 to 1
        std::optional<std::uintmax_t> bytes;     // the estimate, once it is made
        std::string problem;                     // why there will be none
    };

    RecordPreview() = default;
    RecordPreview(const RecordPreview&) = delete;
    RecordPreview& operator=(const RecordPreview&) = delete;
    ~RecordPreview();

    // On each frame. `size` is the picture's, in pixels.
    Showing show(const Recording& recording, Size size);

private:
    struct Wanted {
        friend bool operator==(const Wanted&, const Wanted&) = default;

        Recording recording;
        Size size;
    };

    using Work = void (RecordPreview::*)(const Recording&, const std::stop_token&);
    struct Worker {
        std::stop_source stop;
        WorkerQueue thread{0};  // the player is waiting for it
    };

    void restart(Worker& worker, Work work);
    void play(const Recording& recording, const std::stop_token& stop);
    void estimate(const Recording& recording, const std::stop_token& stop);

    std::mutex mutex_;  // for the two below
    Wanted wanted_;
    Showing showing_;
    Worker player_;
    Worker estimator_;
};

}  // namespace scree
