// Decodes WebP through libwebp.
#include <webp/decode.h>
#include <webp/demux.h>

#include <memory>

#include "decoders.hpp"

namespace scree {
namespace {

class WebpReader {
public:
    explicit WebpReader(std::string_view bytes) {
        const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
        WebPDemuxState state = WEBP_DEMUX_PARSE_ERROR;
        chunks_.reset(WebPDemuxPartial(&data, &state));
        if (state == WEBP_DEMUX_PARSING_HEADER || state == WEBP_DEMUX_PARSED_HEADER) throw cut_off_picture();
        if (!chunks_ || state != WEBP_DEMUX_DONE) throw damaged_picture("its chunks do not fit together");
    }

    [[nodiscard]] PictureHeader read_header() const {
        PictureHeader header{{static_cast<int>(WebPDemuxGetI(chunks_.get(), WEBP_FF_CANVAS_WIDTH)),
                              static_cast<int>(WebPDemuxGetI(chunks_.get(), WEBP_FF_CANVAS_HEIGHT))}};
        if (WebPChunkIterator exif{}; WebPDemuxGetChunk(chunks_.get(), "EXIF", 1, &exif) != 0) {
            header.exif = {reinterpret_cast<const char*>(exif.chunk.bytes), exif.chunk.size};
            WebPDemuxReleaseChunkIterator(&exif);
        }
        return header;
    }

    // The first frame of an animation may cover only a part of the canvas, which starts out clear.
    [[nodiscard]] std::vector<Colour> read_pixels() const {
        WebPIterator frame{};
        const std::unique_ptr<WebPIterator, decltype(&WebPDemuxReleaseIterator)> owner(
            &frame, WebPDemuxReleaseIterator);
        if (WebPDemuxGetFrame(chunks_.get(), 1, &frame) == 0) throw damaged_picture("it has no frame");
        const Size canvas = read_header().size;
        if (frame.x_offset + frame.width > canvas.width || frame.y_offset + frame.height > canvas.height)
            throw damaged_picture("its frame is outside its canvas");
        std::vector<Colour> pixels(static_cast<std::size_t>(canvas.area()));
        const auto first = static_cast<std::size_t>(frame.y_offset * canvas.width + frame.x_offset);
        // A Colour is BGRA in memory.
        if (WebPDecodeBGRAInto(
                frame.fragment.bytes, frame.fragment.size, reinterpret_cast<std::uint8_t*>(&pixels[first]),
                (pixels.size() - first) * sizeof(Colour), canvas.width * int{sizeof(Colour)}) == nullptr)
            throw damaged_picture("its pixels do not unpack");
        return pixels;
    }

private:
    std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> chunks_{nullptr, WebPDemuxDelete};
};

}  // namespace

constexpr PictureDecoder webp_decoder{[](std::string_view bytes) {
                                          return bytes.size() >= 12 && bytes.starts_with("RIFF") &&
                                                 bytes.substr(8, 4) == "WEBP";
                                      },
                                      [](std::string_view bytes) { return WebpReader(bytes).read_header(); },
                                      [](std::string_view bytes) { return WebpReader(bytes).read_pixels(); }};

}  // namespace scree
