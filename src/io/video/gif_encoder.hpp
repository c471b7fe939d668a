#pragma once

#include "frame_encoder.hpp"
#include "gif_screen.hpp"

struct GifFileType;

namespace scree {

// Writes a GIF that loops for ever.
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
    std::uint64_t hundredths_ = 0;  // The frames so far last this many hundredths of a second.
    std::string bytes_;
    std::unique_ptr<GifFileType, Close> file_;  // The file is declared last, since closing it writes.
};

// Encodes a GIF of a single frame.
std::string encode_gif(const Picture& picture);

}  // namespace scree
