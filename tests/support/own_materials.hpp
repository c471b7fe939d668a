#pragma once

#include <fmt/core.h>

#include "disk.hpp"
#include "material_editor/material_names.hpp"
#include "testing.hpp"
#include "toml/material_toml.hpp"

namespace scree::test {

// Four lines, and then `more`.
inline std::string powder_text(std::string_view name, int density = 1500, std::string_view more = "") {
    return fmt::format("[\"{}\"]\nstate = \"powder\"\ndensity = {}\ncolours = [\"#a0e040\"]\n{}", name,
                       density, more);
}

inline Material powder(std::string_view name, int density = 1500, std::string_view more = "") {
    return read_materials(powder_text(name, density, more)).front();
}

// 0 if it is not among them.
inline double density_of(const Catalogue& materials, std::string_view name) {
    const Material* material = find_material(materials, name);
    return material != nullptr ? material->density : 0;
}

// Gives the file a later time than it had, which a quick test would not.
inline void put_file(const std::filesystem::path& file, std::string_view text) {
    static std::chrono::seconds ahead{};
    std::filesystem::create_directories(file.parent_path());
    write_file(file, text);
    std::filesystem::last_write_time(file, std::filesystem::last_write_time(file) + ++ahead);
}

}  // namespace scree::test
