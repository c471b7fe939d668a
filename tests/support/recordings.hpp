#pragma once

#include "worlds.hpp"

namespace scree::test {

// A GIF as a viewer plays it.
struct DecodedGif {
    explicit DecodedGif(std::string_view bytes);

    [[nodiscard]] int hundredths() const;

    std::vector<Picture> frames;
    std::vector<int> delays;           // in hundredths of a second
    std::vector<std::int64_t> stored;  // how many pixels each frame holds in the file
    bool loops = false;
};

// While it lasts, the PATH has only an ffmpeg that is this shell script, or none if that is empty.
class FakeFfmpeg {
public:
    // Writes its arguments on a line, and then all that it was given.
    static constexpr std::string_view echoing = R"(for last; do :; done; { echo "$@"; cat; } >"$last")";

    // Asked for its encoders, it lists those and runs no script.
    explicit FakeFfmpeg(std::string_view script, std::string_view encoders = "libx264");
    FakeFfmpeg(const FakeFfmpeg&) = delete;
    FakeFfmpeg& operator=(const FakeFfmpeg&) = delete;
    ~FakeFfmpeg();

private:
    TempFolder folder_;
    std::string path_before_;
};

// Whether a process that this one started is still there, even one that has ended unnoticed.
bool has_child_process();

}  // namespace scree::test
