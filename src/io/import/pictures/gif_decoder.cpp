// Decodes the first frame of a GIF through giflib.
#include <gif_lib.h>

#include <algorithm>
#include <memory>

#include "decoders.hpp"

namespace scree {
namespace {

class GifReader {
public:
    // Reads up to the pixels of the first frame.
    explicit GifReader(std::string_view bytes) : rest_(bytes) {
        int cause = 0;
        gif_.reset(DGifOpen(this, supply, &cause));
        if (!gif_) throw failure(cause);
        for (GifRecordType record = UNDEFINED_RECORD_TYPE; record != IMAGE_DESC_RECORD_TYPE;) {
            check(DGifGetRecordType(gif_.get(), &record));
            if (record == TERMINATE_RECORD_TYPE) throw damaged_picture("it has no frame");
            if (record == EXTENSION_RECORD_TYPE) read_extension();
        }
        check(DGifGetImageDesc(gif_.get()));
    }
    GifReader(const GifReader&) = delete;
    GifReader& operator=(const GifReader&) = delete;

    // As in browsers, a frame that overhangs the screen enlarges it.
    [[nodiscard]] Size size() const {
        const GifImageDesc& frame = gif_->Image;
        return {std::max(gif_->SWidth, frame.Left + frame.Width),
                std::max(gif_->SHeight, frame.Top + frame.Height)};
    }

    std::vector<Colour> read_pixels() {
        const GifImageDesc& frame = gif_->Image;
        if (frame.Width < 1 || frame.Height < 1) throw damaged_picture("it has no pixels");
        const std::vector<Colour> palette = read_palette();
        // The indices come first, so that a file that claims more than it holds costs little.
        const std::vector<int> rows = rows_as_stored();
        const auto width = static_cast<std::size_t>(frame.Width);
        std::vector<GifPixelType> indices;
        for (std::size_t row = 0; row < rows.size(); ++row) {
            indices.resize((row + 1) * width);
            check(DGifGetLine(gif_.get(), &indices[row * width], frame.Width));
        }
        std::vector<Colour> pixels(static_cast<std::size_t>(size().area()));
        for (auto next = indices.begin(); const int y : rows) {
            std::transform(next, next + frame.Width,
                           pixels.begin() + (frame.Top + y) * size().width + frame.Left,
                           [&](GifPixelType index) { return palette[index]; });
            next += frame.Width;
        }
        return pixels;
    }

private:
    struct Close {
        void operator()(GifFileType* gif) const { DGifCloseFile(gif, nullptr); }
    };

    void read_extension() {
        int code = 0;
        GifByteType* block = nullptr;  // A block's first byte is its length.
        check(DGifGetExtension(gif_.get(), &code, &block));
        if (GraphicsControlBlock control{}; code == GRAPHICS_EXT_FUNC_CODE && block != nullptr &&
                                            DGifExtensionToGCB(block[0], block + 1, &control) == GIF_OK)
            clear_index_ = control.TransparentColor;
        while (block != nullptr) check(DGifGetExtensionNext(gif_.get(), &block));
    }

    // Returns a colour for every byte value. Those that the file leaves out are transparent.
    [[nodiscard]] std::vector<Colour> read_palette() const {
        const ColorMapObject* const map =
            gif_->Image.ColorMap != nullptr ? gif_->Image.ColorMap : gif_->SColorMap;
        if (map == nullptr) throw damaged_picture("it has no colours");
        std::vector<Colour> palette;
        for (int index = 0; index < map->ColorCount; ++index) {
            const auto [red, green, blue] = map->Colors[index];
            palette.push_back(index == clear_index_ ? 0 : pixel_of(red, green, blue));
        }
        palette.resize(256);
        return palette;
    }

    [[nodiscard]] std::vector<int> rows_as_stored() const {
        using Passes = std::vector<std::pair<int, int>>;  // An interlacing pass has a first row and a step.
        std::vector<int> rows;
        for (const auto& [first, step] :
             gif_->Image.Interlace ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}}) {
            for (int y = first; y < gif_->Image.Height; y += step) rows.push_back(y);
        }
        return rows;
    }

    void check(int result) const {
        if (result != GIF_OK) throw failure(gif_->Error);
    }

    [[nodiscard]] Error failure(int cause) const {
        if (ran_out_) return cut_off_picture();
        const char* const words = GifErrorString(cause);
        return damaged_picture(words != nullptr ? words : "it does not unpack");
    }

    static int supply(GifFileType* gif, GifByteType* into, int count) {
        GifReader& self = *static_cast<GifReader*>(gif->UserData);
        const auto wanted = static_cast<std::size_t>(count);
        const std::size_t given = self.rest_.copy(reinterpret_cast<char*>(into), wanted);
        self.rest_.remove_prefix(given);
        self.ran_out_ = given < wanted;
        return static_cast<int>(given);
    }

    std::string_view rest_;
    bool ran_out_ = false;
    int clear_index_ = NO_TRANSPARENT_COLOR;
    std::unique_ptr<GifFileType, Close> gif_;
};

}  // namespace

constexpr PictureDecoder gif_decoder{
    [](std::string_view bytes) { return bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a"); },
    [](std::string_view bytes) { return PictureHeader{GifReader(bytes).size()}; },
    [](std::string_view bytes) { return GifReader(bytes).read_pixels(); }};

}  // namespace scree
