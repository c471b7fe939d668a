#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scree/material.hpp"
#include "scree/picture.hpp"
#include "scree/sandbox.hpp"

// Everything here throws Error, naming the file, the place in it and the cause.
namespace scree {

Catalogue builtin_materials();
// Returns `materials`, followed by those of every `.toml` file in the folder.
Catalogue with_material_folder(Catalogue materials, const std::filesystem::path& folder);

struct LoadOptions {
    std::optional<std::uint64_t> seed{};  // replaces the file's seed before anything is drawn
    Catalogue materials = builtin_materials();
    // If set, a picture is loaded as this one material in the picture's colours, instead of as the materials
    // nearest to those colours.
    std::optional<std::string> picture_material{};
    std::optional<int> picture_side{};    // in cells: a picture with a longer side is shrunk to this
    std::optional<std::string> script{};  // Lua, which takes the place of the file's own script
};

struct ImportReport;

struct Loaded {
    Sandbox sandbox;
    std::vector<std::string> warnings;
    // Another game's save comes with a report. The warnings say the same.
    std::shared_ptr<const ImportReport> report{};
    // The digest of the bytes that were read tells later whether the file has changed.
    std::uint64_t digest = 0;
};

// Reads a save, a text scene, a script, another game's save or a picture. A share code may stand in place of
// the file's name.
Loaded load(const std::filesystem::path& file, const LoadOptions& options = {});
// Loads from memory; `name` stands for the file in messages.
Loaded load_bytes(std::string_view bytes, std::string_view name, const LoadOptions& options = {});

// Writes `.scree`, `.json`, `.png` or a still `.gif`, by extension. If it fails, the old file stays whole.
void save(const Sandbox& sandbox, const std::filesystem::path& file);
void save_png(const Picture& picture, const std::filesystem::path& file);
// Writes a picture with the world embedded in it, as `save` does.
void save_png(const Picture& picture, const Sandbox& sandbox, const std::filesystem::path& file);

// Returns "scree:" followed by letters and digits. The code leaves out the noise of single grains.
std::string share_code(const Sandbox& sandbox);

}  // namespace scree
