#include "import/import.hpp"

#include "disk.hpp"
#include "import/games.hpp"
#include "import/picture_world.hpp"
#include "import/png_reader.hpp"
#include "share/picture_save.hpp"

namespace scree {
namespace {

struct ForeignKind {
    std::string_view extension;
    std::string_view description;
};
constexpr std::array<ForeignKind, 4> foreign_kinds{{{".cps", "a Powder Toy save"},
                                                    {".stm", "a Powder Toy stamp"},
                                                    {".sbxls", "a Sandboxels save"},
                                                    {".png", "a PNG picture"}}};

Loaded with_report(Imported imported, Warnings& warnings) {
    for (const std::string& line : imported.report.lines()) warnings.add(line);
    return {std::move(imported.sandbox), warnings.lines(),
            std::make_shared<ImportReport>(std::move(imported.report))};
}

Loaded read_any_png(std::string_view bytes, const LoadOptions& options, Warnings& warnings) {
    // Before the time that it takes to unpack.
    const Size size = png_size(bytes);
    try {
        limits::checked_world_size(options.picture_side ? size_within(size, *options.picture_side) : size);
    } catch (const Error& error) {
        throw Error(fmt::format("{}; --picture-size shrinks a picture", error.what()));
    }
    Picture picture = read_png(bytes);
    if (!options.picture_material && is_sandspiel_data(picture))
        return with_report(read_sandspiel(picture, options), warnings);
    return {world_from_picture(std::move(picture), options), warnings.lines()};
}

// Whether its first mark opens an object or a comment.
bool may_be_json(std::string_view bytes) {
    const std::size_t first = bytes.find_first_not_of(" \t\r\n\xef\xbb\xbf");
    return first != std::string_view::npos && (bytes[first] == '{' || bytes[first] == '/');
}

}  // namespace

std::optional<Loaded> read_foreign(std::string_view bytes, std::string_view name, const LoadOptions& options,
                                   Warnings& warnings) {
    if (looks_like_png(bytes)) return read_any_png(bytes, options, warnings);
    const bool is_text = may_be_json(bytes);
    if (auto imported = is_text ? read_sandboxels(bytes, options) : read_powder_toy(bytes, options))
        return with_report(std::move(*imported), warnings);
    if (is_text) return std::nullopt;

    if (bytes.starts_with("\xff\xd8\xff") || bytes.starts_with("GIF8"))
        throw Error("only PNG pictures can be opened: save this one as a PNG first");
    const auto kind = std::ranges::find(foreign_kinds, extension_of(name), &ForeignKind::extension);
    if (kind != foreign_kinds.end())
        throw Error(fmt::format("not {}, or damaged at its start", kind->description));
    return std::nullopt;
}

std::optional<Picture> read_plain_picture(std::string_view bytes) {
    if (!looks_like_png(bytes) || save_in_picture(bytes)) return std::nullopt;
    Picture picture = read_png(bytes);
    if (is_sandspiel_data(picture)) return std::nullopt;
    return picture;
}

bool is_foreign_extension(std::string_view extension) {
    return std::ranges::count(foreign_kinds, extension, &ForeignKind::extension) > 0;
}

}  // namespace scree
