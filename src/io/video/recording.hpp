#pragma once

#include <functional>

#include "footage.hpp"
#include "frame_encoder.hpp"
#include "framer.hpp"
#include "threads/job.hpp"

namespace scree {

// Holds all that it takes to make a GIF, a video or a screenshot, on any thread. Errors give only the cause.
struct Recording {
    // Throws Error if the recording is past a limit that can be told beforehand.
    void check() const;

    // These jobs go a frame at a time, and throw Error if stopped. The recording and the result must outlive
    // the job.
    [[nodiscard]] Job encode_into(std::string& bytes, std::stop_token stop) const;
    // Estimates the file's size in bytes from a few short stretches.
    [[nodiscard]] Job estimate_into(std::uintmax_t& size, std::stop_token stop) const;

    std::shared_ptr<const Footage> footage;
    Framing framing;
    RecordFormat format = RecordFormat::Gif;
    Pace pace{};

    friend bool operator==(const Recording&, const Recording&) = default;
};

}  // namespace scree
