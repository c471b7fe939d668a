#pragma once

#include <functional>

#include "footage.hpp"
#include "frame_encoder.hpp"
#include "framer.hpp"

namespace scree {

// All that it takes to make a GIF, a video or a screenshot, on any thread. Errors give the cause alone.
struct Recording {
    // Throws Error if it is past a limit that can be told beforehand.
    void check() const;

    // The file's bytes; none if it was stopped. `progress` is told the share that is done, from 0 to 1.
    [[nodiscard]] std::optional<std::string> encode(const std::stop_token& stop = {},
                                                    const std::function<void(double)>& progress = {}) const;
    // How many there would be, going by a few short stretches; none if it was stopped.
    [[nodiscard]] std::optional<std::uintmax_t> estimate(const std::stop_token& stop = {}) const;

    std::shared_ptr<const Footage> footage;
    Framing framing;
    RecordFormat format = RecordFormat::Gif;
    Pace pace{};

    friend bool operator==(const Recording&, const Recording&) = default;
};

}  // namespace scree
