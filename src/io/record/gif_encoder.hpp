#pragma once

#include "frame_encoder.hpp"
#include "gif_screen.hpp"

struct GifFileType;

namespace scree {

// A GIF that loops for ever.
class GifEncoder final : public FrameEncoder {
public:
    static constexpr int longest_side = 65'535;

    GifEncoder(Size size, int scale, Pace pace);

    void add(const Picture& frame, std::uint64_t until) override;
    std::string finish() override;

private:
    struct Close {
        void operator()(GifFileType* file) const;
    };

    void put(GifPatch patch, int hundredths);
    void check(int result) const;

    GifScreen screen_;
    Pace pace_;
    std::uint64_t hundredths_ = 0;  // of a second, so far
    std::string bytes_;
    std::unique_ptr<GifFileType, Close> file_;  // last, since closing it writes
};

// One that stands still.
std::string encode_gif(const Picture& picture);

}  // namespace scree
