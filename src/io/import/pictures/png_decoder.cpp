// Decodes PNG through libpng.
#include <png.h>

#include <array>
#include <csetjmp>
#include <cstring>

#include "decoders.hpp"

namespace scree {
namespace {

// Uses libpng's full interface, because its simple one always applies gamma.
class PngReader {
public:
    explicit PngReader(std::string_view bytes) : rest_(bytes) {}
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    Size read_header() {
        if (info_ == nullptr) throw std::bad_alloc();
        guarded([&] {
            png_set_read_fn(png_, this, supply);
            png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
            // Text and profiles are of no use here, and could unpack to any size.
            png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
            png_read_info(png_, info_);
        });
        return {static_cast<int>(png_get_image_width(png_, info_)),
                static_cast<int>(png_get_image_height(png_, info_))};
    }

    std::vector<Colour> read_pixels() {
        const Size size = read_header();
        constexpr std::size_t best_packing = 1032;  // Deflate shrinks data by this factor at most.
        constexpr std::size_t spare_bytes = 32'768;
        const std::size_t row_bytes = png_get_rowbytes(png_, info_);
        // Both checks come before the memory and time that a large picture takes.
        if (rest_.rfind("IEND") == std::string_view::npos) throw cut_off_picture();
        if (row_bytes * static_cast<std::size_t>(size.height) / best_packing > rest_.size())
            throw damaged_picture("it has too little data for its size");

        std::vector<Colour> pixels(static_cast<std::size_t>(size.area()));
        guarded([&] {
            png_set_expand(png_);
            png_set_scale_16(png_);
            png_set_gray_to_rgb(png_);
            png_set_add_alpha(png_, 255, PNG_FILLER_AFTER);
            png_set_bgr(png_);  // A Colour is BGRA in memory.
            const int rows = png_set_interlace_handling(png_) * size.height;
            png_read_update_info(png_, info_);
            for (int row = 0; row < rows; ++row) {
                // With the last row libpng unpacks whatever else the stream holds, however long that takes.
                if (row == rows - 1) allowance_ = 2 * row_bytes + spare_bytes;
                Colour* const start = pixels.data() + std::ptrdiff_t{row % size.height} * size.width;
                png_read_row(png_, reinterpret_cast<png_bytep>(start), nullptr);
            }
            allowance_ = rest_.size();
            png_read_end(png_, nullptr);
        });
        return pixels;
    }

private:
    // An error leaves `work` by longjmp, so `work` must own nothing.
    template <class Work>
    void guarded(Work work) {
        if (setjmp(png_jmpbuf(png_)) != 0) throw damaged_picture(cause_.data());
        work();
    }

    static void supply(png_structp png, png_bytep into, std::size_t count) {
        PngReader& self = *static_cast<PngReader*>(png_get_io_ptr(png));
        if (count > self.rest_.size()) png_error(png, "it is cut off");
        if (count > self.allowance_) png_error(png, "it has more data than its size needs");
        std::memcpy(into, self.rest_.data(), count);
        self.rest_.remove_prefix(count);
        self.allowance_ -= count;
    }

    static void give_up(png_structp png, png_const_charp cause) {
        auto& kept = static_cast<PngReader*>(png_get_error_ptr(png))->cause_;
        std::string_view(cause).copy(kept.data(), kept.size() - 1);
        png_longjmp(png, 1);
    }

    static void carry_on(png_structp /*png*/, png_const_charp /*warning*/) {}

    std::string_view rest_;
    std::size_t allowance_ = rest_.size();  // This many bytes may still be read.
    std::array<char, 128> cause_{};
    png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, give_up, carry_on);
    png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

constexpr PictureDecoder png_decoder{
    [](std::string_view bytes) { return bytes.starts_with("\x89PNG"); },
    [](std::string_view bytes) { return PictureHeader{PngReader(bytes).read_header()}; },
    [](std::string_view bytes) { return PngReader(bytes).read_pixels(); }};

}  // namespace scree
