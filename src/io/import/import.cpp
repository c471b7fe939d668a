#include "import.hpp"

#include "disk.hpp"
#include "games.hpp"
#include "import/pictures/picture_file.hpp"
#include "json/json_reader.hpp"
#include "picture_world.hpp"
#include "share/picture_save.hpp"

namespace scree {
namespace {

struct ForeignKind {
    std::string_view extension;
    std::string_view description;
};
constexpr auto foreign_kinds = std::to_array<ForeignKind>({{".cps", "a Powder Toy save"},
                                                           {".stm", "a Powder Toy stamp"},
                                                           {".sbxls", "a Sandboxels save"},
                                                           {".png", "a PNG picture"},
                                                           {".jpg", "a JPEG picture"},
                                                           {".jpeg", "a JPEG picture"},
                                                           {".jpe", "a JPEG picture"},
                                                           {".jfif", "a JPEG picture"},
                                                           {".webp", "a WebP picture"},
                                                           {".gif", "a GIF picture"},
                                                           {".bmp", "a BMP picture"}});

Loaded with_report(Imported imported, Warnings& warnings) {
    for (const std::string& line : imported.report.lines()) warnings.add(line);
    return {std::move(imported.sandbox), warnings.lines(),
            std::make_shared<ImportReport>(std::move(imported.report))};
}

Loaded read_any_picture(std::string_view bytes, const LoadOptions& options, Warnings& warnings) {
    // The size is checked first, because decoding takes time.
    const Size size = picture_file_size(bytes);
    try {
        limits::checked_world_size(options.picture_side ? size_within(size, *options.picture_side) : size);
    } catch (const Error& error) {
        throw Error(fmt::format("{}; --picture-size shrinks a picture", error.what()));
    }
    Picture picture = read_picture(bytes);
    if (!options.picture_material && is_png_file(bytes) && is_sandspiel_data(picture))
        return with_report(read_sandspiel(picture, options), warnings);
    return {world_from_picture(std::move(picture), options), warnings.lines()};
}

}  // namespace

std::optional<Loaded> read_foreign(std::string_view bytes, std::string_view name, const LoadOptions& options,
                                   Warnings& warnings) {
    if (is_picture_file(bytes)) return read_any_picture(bytes, options, warnings);
    const bool is_text = may_be_json(bytes);
    if (auto imported = is_text ? read_sandboxels(bytes, options) : read_powder_toy(bytes, name, options))
        return with_report(std::move(*imported), warnings);
    if (is_text) return std::nullopt;

    const auto kind = std::ranges::find(foreign_kinds, extension_of(name), &ForeignKind::extension);
    if (kind != foreign_kinds.end())
        throw Error(fmt::format("not {}, or damaged at its start", kind->description));
    return std::nullopt;
}

std::optional<Picture> read_plain_picture(std::string_view bytes) {
    if (!is_picture_file(bytes) || save_in_picture(bytes)) return std::nullopt;
    Picture picture = read_picture(bytes);
    if (is_png_file(bytes) && is_sandspiel_data(picture)) return std::nullopt;
    return picture;
}

bool is_foreign_extension(std::string_view extension) {
    return std::ranges::count(foreign_kinds, extension, &ForeignKind::extension) > 0;
}

}  // namespace scree
