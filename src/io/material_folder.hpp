#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "scree/material.hpp"

namespace scree {

// The player's own materials: a folder of TOML files, which other programs may change at any time. A faulty
// file counts as its last good version, or else as absent, and never holds up the others.
class MaterialFolder {
public:
    // `fixed` are the materials that it adds to. The folder need not exist, and an empty path holds nothing.
    MaterialFolder(std::filesystem::path folder, Catalogue fixed);

    [[nodiscard]] const std::filesystem::path& path() const { return folder_; }
    [[nodiscard]] const Catalogue& fixed() const { return fixed_; }
    // By name.
    [[nodiscard]] const Catalogue& own() const { return own_; }
    // The fixed ones, then the own.
    [[nodiscard]] Catalogue all() const;
    // One for each faulty file, with its name, the line and the cause.
    [[nodiscard]] const std::vector<std::string>& problems() const { return problems_; }
    // Empty unless that is one of the own.
    [[nodiscard]] std::filesystem::path file_of(std::string_view name) const;

    // Reloads, and returns true, if files have changed and are as the last call found them. So one that is
    // still being written is left alone.
    bool follow();
    void reload();

    // These throw Error, and leave a file's other materials and their comments as they were.
    // It takes the place of the own material `replaced`, if there is one, and otherwise gets a new file.
    void save(const Material& material, std::string_view replaced = {});
    void remove(std::string_view name);

private:
    // Each file's time and size.
    using Listing =
        std::map<std::filesystem::path, std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

    [[nodiscard]] Listing list(std::error_code& error) const;
    [[nodiscard]] std::filesystem::path unused_file_for(std::string_view name) const;

    std::filesystem::path folder_;
    Catalogue fixed_;
    Catalogue own_;
    std::map<std::filesystem::path, std::string> good_texts_;
    std::map<std::string, std::filesystem::path, std::less<>> files_;  // by material
    std::vector<std::string> problems_;
    Listing loaded_;
    Listing last_seen_;
};

}  // namespace scree
