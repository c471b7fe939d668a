#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "scree/material.hpp"

namespace scree {

// Holds the player's own materials: a folder of TOML files, which other programs may change at any time. A
// faulty file counts as its last good version, or else as absent, and never holds up the others.
class MaterialFolder {
public:
    // The folder adds to the `fixed` materials. It need not exist, and an empty path holds nothing.
    MaterialFolder(std::filesystem::path folder, Catalogue fixed);

    [[nodiscard]] const std::filesystem::path& path() const { return folder_; }
    [[nodiscard]] const Catalogue& fixed() const { return fixed_; }
    // Returns the player's materials, sorted by name.
    [[nodiscard]] const Catalogue& own() const { return own_; }
    // Returns the fixed materials, then the player's.
    [[nodiscard]] Catalogue all() const;
    // Returns a message for each faulty file, with its name, the line and the cause.
    [[nodiscard]] const std::vector<std::string>& problems() const { return problems_; }
    // Returns an empty path unless the material is one of the player's.
    [[nodiscard]] std::filesystem::path file_of(std::string_view name) const;

    // Reloads and returns true if files have changed, but not since the last call. A file that is still being
    // written is thus left alone.
    bool follow();
    void reload();

    // Saving and removing throw Error, and leave a file's other materials and their comments as they were.
    // The material takes the place of the player's `replaced`, if there is one, and otherwise gets a new
    // file.
    void save(const Material& material, std::string_view replaced = {});
    void remove(std::string_view name);

private:
    // A listing has each file's time and size.
    using Listing =
        std::map<std::filesystem::path, std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

    [[nodiscard]] Listing list(std::error_code& error) const;
    [[nodiscard]] std::filesystem::path unused_file_for(std::string_view name) const;

    std::filesystem::path folder_;
    Catalogue fixed_;
    Catalogue own_;
    std::map<std::filesystem::path, std::string> good_texts_;
    std::map<std::string, std::filesystem::path, std::less<>> files_;  // The key is a material's name.
    std::vector<std::string> problems_;
    Listing loaded_;
    Listing last_seen_;
};

}  // namespace scree
