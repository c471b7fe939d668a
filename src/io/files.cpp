#include "scree/files.hpp"

#include <algorithm>

#include "components/script_component.hpp"
#include "disk.hpp"
#include "import/import.hpp"
#include "json/json_reader.hpp"
#include "save/codecs.hpp"
#include "save/save_file.hpp"
#include "scene/scene.hpp"
#include "scene/script_scene.hpp"
#include "scripts/scripts.hpp"
#include "share/picture_save.hpp"
#include "share/share_code.hpp"
#include "toml/material_toml.hpp"
#include "unreadable.hpp"
#include "video/gif_encoder.hpp"

namespace scree {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> material_files_in(const fs::path& folder) {
    std::error_code error;
    std::vector<fs::path> files = files_in(folder, {".toml"}, error);
    if (error == std::errc::not_a_directory) throw Error("expected the folder that holds the material files");
    if (error) throw Error("cannot read: " + error.message());
    return files;
}

std::string encode(const Sandbox& sandbox, std::string_view extension) {
    if (extension == ".scree") return write_save(sandbox);
    if (extension == ".json") return write_scene(sandbox, sandbox.pending());
    if (extension == ".png") return write_picture_save(draw(sandbox), sandbox);
    if (extension == ".gif") return encode_gif(draw(sandbox));
    throw Error("cannot write this kind of file: the name must end in .scree, .json, .png or .gif");
}

bool is_binary(std::string_view bytes) {
    return bytes.find('\0') != std::string_view::npos;
}

// A scene or a picture may mention a share code too, and must not be taken for one.
bool is_message_with_code(std::string_view bytes) {
    const bool may_be_scene = may_be_json(bytes) && bytes.find('{') != std::string_view::npos;
    return !may_be_scene && !is_binary(bytes) && holds_share_code(bytes);
}

}  // namespace

Catalogue with_material_folder(Catalogue materials, const fs::path& folder) {
    Mentions mentions;
    for (const fs::path& file : naming(folder.string(), [&] { return material_files_in(folder); })) {
        naming(file.string(), [&] {
            const std::size_t earlier = mentions.size();
            for (const Material& material : read_materials(read_file(file), &mentions))
                add_own_material(materials, material);
            check_own_material_count(materials);
            for (Mention& mention : std::span(mentions).subspan(earlier)) {
                mention.place = fmt::format("{}: {}", printable(file.string()), mention.place);
            }
        });
    }
    check_mentions(mentions, materials);
    return materials;
}

Loaded load(const fs::path& file, const LoadOptions& options) {
    if (is_share_code(file)) return load_bytes(file.string(), "share code", options);
    return load_bytes(naming(file.string(), [&] { return read_file(file); }), file.string(), options);
}

Loaded load_bytes(std::string_view bytes, std::string_view name, const LoadOptions& options) {
    Warnings warnings(name);
    std::shared_ptr<const ImportReport> report;
    Sandbox sandbox = naming(name, [&] {
        if (options.seed > limits::counter) throw Error(fmt::format("a seed is at most {}", limits::counter));
        if (bytes.empty()) throw Error("the file is empty");
        if (extension_of(name) == ".lua") return read_script_scene(bytes, options);
        if (looks_like_save(bytes)) return read_save(bytes, options, warnings);
        if (const auto held = save_in_picture(bytes)) return read_save(*held, options, warnings);
        if (starts_with_share_code(bytes) || is_message_with_code(bytes))
            return read_share_code(bytes, options, warnings);
        refuse_unreadable_format(bytes);
        if (auto foreign = read_foreign(bytes, name, options, warnings)) {
            report = foreign->report;
            return std::move(foreign->sandbox);
        }
        if (extension_of(name) == ".toml")
            throw Error("this is a material file: give its folder to --materials");
        if (extension_of(name) == ".scree" && !bytes.starts_with('{')) {
            throw Error("not a Scree save, or damaged at its start");
        }
        if (is_binary(bytes) && !may_be_json(bytes) && extension_of(name) != ".json") {
            throw Error(
                "this is not a kind of file that Scree reads: a save, a scene or a share code in UTF-8, "
                "another game's save, or a PNG, JPEG, WebP, GIF or BMP picture");
        }
        return read_scene(bytes, options, warnings);
    });
    ScriptState& script = sandbox.world().script;
    if (const SharedText other(tidy_source(options.script.value_or("")));
        options.script && other != script.source)
        script = {.source = other};
    open_script(sandbox.world());
    return {std::move(sandbox), warnings.lines(), report, digest_of(bytes)};
}

void save(const Sandbox& sandbox, const fs::path& file) {
    naming(file.string(), [&] { write_file(file, encode(sandbox, extension_of(file))); });
}

void save_png(const Picture& picture, const fs::path& file) {
    naming(file.string(), [&] { write_file(file, encode_png(picture)); });
}

void save_png(const Picture& picture, const Sandbox& sandbox, const fs::path& file) {
    naming(file.string(), [&] { write_file(file, write_picture_save(picture, sandbox)); });
}

}  // namespace scree
