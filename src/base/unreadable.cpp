#include "unreadable.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "scree/error.hpp"

namespace scree {
namespace {

struct UnreadableFormat {
    std::string_view signature;  // A file starts with these bytes, where ? stands for any.
    std::string_view name;
    std::string_view remedy{};
};

constexpr auto unreadable_formats() {
    using namespace std::string_view_literals;
    constexpr std::string_view convert = "save it as a JPEG or a PNG";
    constexpr std::string_view still = "save a frame of it as a JPEG or a PNG";
    constexpr std::string_view unpack = "unpack it, and open what is inside";
    constexpr std::string_view plain = "save it as plain text";
    constexpr std::string_view recode = "save it as UTF-8";
    constexpr std::string_view download = "download the file itself, and not the page that shows it";
    // The first format that fits is taken.
    return std::to_array<UnreadableFormat>({
        {"????ftypavi", "an AVIF picture", convert},
        {"????ftypmif1????????avif", "an AVIF picture", convert},
        {"????ftypmif1????avif", "an AVIF picture", convert},
        {"????ftyphe", "a HEIC picture", convert},
        {"????ftypmif1", "a HEIF picture", convert},
        {"????ftypmsf1", "a HEIF picture", convert},
        {"????ftypcrx", "a camera's raw picture", convert},
        {"????ftypM4A", "a sound file"},
        {"????ftyp", "an MP4 or QuickTime video", still},
        {"II*\0"sv, "a TIFF or a camera's raw picture", convert},
        {"MM\0*"sv, "a TIFF or a camera's raw picture", convert},
        {"II+\0"sv, "a TIFF picture", convert},
        {"MM\0+"sv, "a TIFF picture", convert},
        {"\xff\x0a", "a JPEG XL picture", convert},
        {"\0\0\0\x0cJXL "sv, "a JPEG XL picture", convert},
        {"\0\0\0\x0cjP  "sv, "a JPEG 2000 picture", convert},
        {"8BPS", "a Photoshop picture", convert},
        {"gimp xcf", "a GIMP picture", convert},
        {"qoif", "a QOI picture", convert},
        {"\0\0\1\0"sv, "a Windows icon", convert},
        {"<svg", "an SVG drawing", convert},
        {"<?xml", "an SVG drawing or another XML document"},
        {"<!DOCTYPE html", "a web page", download},
        {"<!doctype html", "a web page", download},
        {"<html", "a web page", download},
        {"%PDF-", "a PDF document"},
        {"\x1a\x45\xdf\xa3", "a WebM or Matroska video", still},
        {"RIFF????AVI ", "an AVI video", still},
        {"RIFF????WAVE", "a sound file"},
        {"ID3", "a sound file"},
        {"PK\3\4??????????????????????????[Content_Types]", "an Office document", plain},
        {"PK\3\4??????????????????????????mimetype", "an OpenDocument file", plain},
        {"PK\3\4", "a zip archive", unpack},
        {"PK\5\6", "an empty zip archive"},
        {"7z\xbc\xaf", "a 7-Zip archive", unpack},
        {"Rar!", "a RAR archive", unpack},
        {"\x1f\x8b", "a gzip archive", unpack},
        {"BZh?1AY&SY", "a bzip2 archive", unpack},
        {"\3757zXZ", "an xz archive", unpack},
        {"\x28\xb5\x2f\xfd", "a zstd archive", unpack},
        {"\xd0\xcf\x11\xe0", "an Office document", plain},
        {"{\\rtf", "a rich text (RTF) document", plain},
        {"\177ELF", "a program"},
        {"MZ?\0"sv, "a Windows program"},
        {"\xff\xfe\0\0"sv, "text in UTF-32", recode},
        {"\0\0\xfe\xff"sv, "text in UTF-32", recode},
        {"\xff\xfe", "text in UTF-16", recode},
        {"\xfe\xff", "text in UTF-16", recode},
    });
}

}  // namespace

void refuse_unreadable_format(std::string_view bytes) {
    static constexpr auto formats = unreadable_formats();
    for (const auto& [signature, name, remedy] : formats) {
        if (std::ranges::equal(signature, bytes.substr(0, signature.size()),
                               [](char wanted, char byte) { return wanted == '?' || wanted == byte; })) {
            throw Error(fmt::format("this is {}, which Scree does not read{}{}", name,
                                    remedy.empty() ? "" : ": ", remedy));
        }
    }
}

}  // namespace scree
