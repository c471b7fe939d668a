#pragma once

#include <functional>

#include "footage.hpp"
#include "frame_encoder.hpp"
#include "framer.hpp"

namespace scree {

// Holds all that it takes to make a GIF, a video or a screenshot, on any thread. Errors give only the cause.
struct Recording {
    // Throws Error if the recording is past a limit that can be told beforehand.
    void check() const;

    // Returns the file's bytes, or nothing if stopped. `progress` is told the share that is done, from 0 to
    // 1.
    [[nodiscard]] std::optional<std::string> encode(const std::stop_token& stop = {},
                                                    const std::function<void(double)>& progress = {}) const;
    // Estimates the file's size in bytes from a few short stretches. Returns nothing if stopped.
    [[nodiscard]] std::optional<std::uintmax_t> estimate(const std::stop_token& stop = {}) const;

    std::shared_ptr<const Footage> footage;
    Framing framing;
    RecordFormat format = RecordFormat::Gif;
    Pace pace{};

    friend bool operator==(const Recording&, const Recording&) = default;
};

}  // namespace scree
