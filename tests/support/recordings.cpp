#include "recordings.hpp"

#include <fmt/core.h>
#include <gif_lib.h>
#include <sys/wait.h>

#include <numeric>
#include <span>
#include <stdexcept>

namespace scree::test {

DecodedGif::DecodedGif(std::string_view bytes) {
    const auto read = [](GifFileType* file, GifByteType* to, int count) {
        auto& left = *static_cast<std::string_view*>(file->UserData);
        const std::size_t given = left.copy(reinterpret_cast<char*>(to), static_cast<std::size_t>(count));
        left.remove_prefix(given);
        return static_cast<int>(given);
    };
    const auto close = [](GifFileType* file) { DGifCloseFile(file, nullptr); };
    const std::unique_ptr<GifFileType, decltype(close)> file(DGifOpen(&bytes, read, nullptr));
    if (!file || DGifSlurp(file.get()) != GIF_OK || !bytes.empty())
        throw std::runtime_error("not a whole GIF");

    Picture screen{{file->SWidth, file->SHeight}, {}};
    screen.pixels.resize(static_cast<std::size_t>(screen.size.area()));
    for (int index = 0; index < file->ImageCount; ++index) {
        const SavedImage& image = file->SavedImages[index];
        const GifImageDesc& place = image.ImageDesc;
        GraphicsControlBlock control{};
        DGifSavedExtensionToGCB(file.get(), index, &control);
        if (control.DisposalMode != DISPOSE_DO_NOT) throw std::runtime_error("a frame does not stay");
        const std::span colours(place.ColorMap->Colors, static_cast<std::size_t>(place.ColorMap->ColorCount));
        for (int pixel = 0; pixel < place.Width * place.Height; ++pixel) {
            const GifByteType entry = image.RasterBits[pixel];
            if (entry == control.TransparentColor) continue;
            const int at =
                (place.Top + pixel / place.Width) * file->SWidth + place.Left + pixel % place.Width;
            screen.pixels.at(static_cast<std::size_t>(at)) = 0xff000000 | Colour{colours[entry].Red} << 16U |
                                                             Colour{colours[entry].Green} << 8U |
                                                             colours[entry].Blue;
        }
        frames.push_back(screen);
        delays.push_back(control.DelayTime);
        stored.push_back(place.Width * place.Height);
    }
    std::string extensions;
    for (int index = 0; index < file->SavedImages->ExtensionBlockCount; ++index) {
        const ExtensionBlock& block = file->SavedImages->ExtensionBlocks[index];
        extensions.append(block.Bytes, block.Bytes + block.ByteCount);
    }
    loops = extensions.starts_with(std::string_view("NETSCAPE2.0\1\0\0", 14));
}

int DecodedGif::hundredths() const {
    return std::accumulate(delays.begin(), delays.end(), 0);
}

FakeFfmpeg::FakeFfmpeg(std::string_view script, std::string_view encoders) {
    const char* const path = std::getenv("PATH");
    path_before_ = path != nullptr ? path : "";
    if (!script.empty()) {
        const std::string listing =
            fmt::format(R"(case $* in *-encoders) printf ' V..... %s  Words\n' {}; exit; esac)", encoders);
        permissions(folder_.write("ffmpeg", fmt::format("#!/bin/sh\nPATH='{}'\n{}\n{}\n", path_before_,
                                                        listing, script)),
                    std::filesystem::perms::owner_all);
    }
    setenv("PATH", folder_.path().c_str(), 1);
}

FakeFfmpeg::~FakeFfmpeg() {
    setenv("PATH", path_before_.c_str(), 1);
}

bool has_child_process() {
    siginfo_t child{};
    return waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT) == 0;
}

}  // namespace scree::test
