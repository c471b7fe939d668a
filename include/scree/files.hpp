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
// `materials`, followed by those of every `.toml` file in the folder.
Catalogue with_material_folder(Catalogue materials, const std::filesystem::path& folder);

struct LoadOptions {
    std::optional<std::uint64_t> seed{};  // replaces the file's seed before anything is drawn
    Catalogue materials = builtin_materials();
    // Makes a picture of this one material, in its own colours, and not of the materials nearest to them.
    std::optional<std::string> picture_material{};
    std::optional<int> picture_side{};  // in cells: a picture with a longer side is shrunk to this
};

struct ImportReport;

struct Loaded {
    Sandbox sandbox;
    std::vector<std::string> warnings;
    std::shared_ptr<const ImportReport> report{};  // of another game's save; the warnings say the same
    std::uint64_t digest = 0;  // of the bytes that were read, to tell later whether the file has changed
};

// Reads a save, a text scene, another game's save or a picture. A share code may stand in place of the file's
// name.
Loaded load(const std::filesystem::path& file, const LoadOptions& options = {});
// The same from memory; `name` stands for the file in messages.
Loaded load_bytes(std::string_view bytes, std::string_view name, const LoadOptions& options = {});

// Writes `.scree`, `.json`, `.png` or a still `.gif`, by extension. If it fails, the old file stays whole.
void save(const Sandbox& sandbox, const std::filesystem::path& file);
void save_png(const Picture& picture, const std::filesystem::path& file);
// A picture that also holds that world, as those of `save` do.
void save_png(const Picture& picture, const Sandbox& sandbox, const std::filesystem::path& file);

// "scree:" and then letters and digits. It leaves out the noise of single grains.
std::string share_code(const Sandbox& sandbox);

}  // namespace scree
