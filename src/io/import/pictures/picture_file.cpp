#include "picture_file.hpp"

#include <algorithm>
#include <array>

#include "decoders.hpp"
#include "file_limits.hpp"
#include "messages.hpp"
#include "orientation.hpp"

namespace scree {
namespace {

// The limit keeps a picture's side times a world's side within an int.
constexpr int longest_picture_side = 65'535;

const PictureDecoder* decoder_for(std::string_view bytes) {
    for (const PictureDecoder* decoder :
         {&png_decoder, &jpeg_decoder, &webp_decoder, &gif_decoder, &bmp_decoder}) {
        if (decoder->has_signature(bytes)) return decoder;
    }
    return nullptr;
}

PictureHeader checked_header(std::string_view bytes) {
    const PictureDecoder* const decoder = decoder_for(bytes);
    if (decoder == nullptr) throw Error("this is not a picture");
    const PictureHeader header = decoder->read_header(bytes);
    const Size size = header.size;
    if (size.width < 1 || size.height < 1) throw damaged_picture("it has no pixels");
    if (size.area() > limits::picture_pixels || std::max(size.width, size.height) > longest_picture_side) {
        throw Error(fmt::format("a picture of {}x{} is too large: the limit is {} pixels, and {} a side",
                                size.width, size.height, limits::picture_pixels, longest_picture_side));
    }
    return header;
}

}  // namespace

Error cut_off_picture() {
    return Error("the picture is cut off");
}

Error damaged_picture(std::string_view cause) {
    return Error("the picture is damaged: " + printable(cause));
}

bool is_picture_file(std::string_view bytes) {
    return decoder_for(bytes) != nullptr;
}

bool is_png_file(std::string_view bytes) {
    return decoder_for(bytes) == &png_decoder;
}

Size picture_file_size(std::string_view bytes) {
    const PictureHeader header = checked_header(bytes);
    return Orientation::from_exif(header.exif).upright(header.size);
}

Picture read_picture(std::string_view bytes) {
    const PictureHeader header = checked_header(bytes);
    return Orientation::from_exif(header.exif)
        .upright(Picture{header.size, decoder_for(bytes)->read_pixels(bytes)});
}

}  // namespace scree
