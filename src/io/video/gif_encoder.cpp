#include "gif_encoder.hpp"

#include <fmt/core.h>
#include <gif_lib.h>

#include <bit>

#include "scree/error.hpp"

namespace scree {
namespace {

int append_gif_bytes(GifFileType* file, const GifByteType* bytes, int count) noexcept {
    try {
        static_cast<std::string*>(file->UserData)->append(bytes, bytes + count);
        return count;
    } catch (const std::bad_alloc&) {
        return 0;  // giflib reports the failure. Nothing may be thrown through it.
    }
}

}  // namespace

void GifEncoder::Close::operator()(GifFileType* file) const {
    EGifCloseFile(file, nullptr);
}

GifEncoder::GifEncoder(Size size, int scale, Pace pace)
    : screen_(size, scale), pace_(pace), file_(EGifOpen(&bytes_, append_gif_bytes, nullptr)) {
    if (!file_) throw std::bad_alloc();
    EGifSetGifVersion(file_.get(), true);
    // Every frame brings its own colours, but some readers expect the file to have some too.
    std::array<GifColorType, 2> black{};
    const ColorMapObject map{black.size(), 1, false, black.data()};
    check(EGifPutScreenDesc(file_.get(), size.width, size.height, 8, 0, &map));

    constexpr std::string_view looping = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> for_ever{1, 0, 0};
    check(EGifPutExtensionLeader(file_.get(), APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(file_.get(), looping.size(), looping.data()));
    check(EGifPutExtensionBlock(file_.get(), for_ever.size(), for_ever.data()));
    check(EGifPutExtensionTrailer(file_.get()));
}

void GifEncoder::check(int result) const {
    if (result == GIF_OK) return;
    const char* const cause = GifErrorString(file_->Error);
    throw Error(fmt::format("cannot encode the GIF: {}", cause != nullptr ? cause : "out of memory"));
}

void GifEncoder::add(const Picture& frame, std::uint64_t until) {
    constexpr std::uint64_t shortest = 2;  // Browsers show a shorter delay as ten hundredths of a second.
    constexpr std::uint64_t longest = 65'535;
    // The end is rounded, and not the delay, so that errors do not add up.
    const std::uint64_t end =
        std::max((until * 100 + pace_.ticks_a_second / 2) / pace_.ticks_a_second, hundredths_ + shortest);
    for (GifPatch patch = screen_.patch_to(frame); hundredths_ < end;) {
        const std::uint64_t left = end - hundredths_;
        const std::uint64_t delay = left <= longest ? left : longest - shortest;
        put(std::exchange(patch, GifPatch::blank()), static_cast<int>(delay));
        hundredths_ += delay;
    }
    check_growth(bytes_.size());
}

void GifEncoder::put(GifPatch patch, int hundredths) {
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths,
                                       patch.clear ? *patch.clear : NO_TRANSPARENT_COLOR};
    std::array<GifByteType, 4> packed{};
    EGifGCBToExtension(&control, packed.data());
    check(EGifPutExtension(file_.get(), GRAPHICS_EXT_FUNC_CODE, packed.size(), packed.data()));

    std::vector<GifColorType> entries;
    for (const Colour colour : patch.colours) {
        entries.push_back({static_cast<GifByteType>(colour >> 16U), static_cast<GifByteType>(colour >> 8U),
                           static_cast<GifByteType>(colour)});
    }
    entries.resize(std::bit_ceil(std::max<std::size_t>(entries.size() + (patch.clear ? 1 : 0), 2)));
    const ColorMapObject map{static_cast<int>(entries.size()), std::countr_zero(entries.size()), false,
                             entries.data()};
    const Rect area = patch.area;
    check(EGifPutImageDesc(file_.get(), area.left, area.top, area.width(), area.height(), false, &map));
    check(EGifPutLine(file_.get(), patch.indices.data(), static_cast<int>(patch.indices.size())));
}

std::string GifEncoder::finish() {
    file_.reset();
    return std::move(bytes_);
}

std::string encode_gif(const Picture& picture) {
    const auto encoder = make_encoder(RecordFormat::Gif, picture.size, 1, {});
    encoder->add(picture, 0);
    return encoder->finish();
}

}  // namespace scree
