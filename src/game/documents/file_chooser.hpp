#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "raw_files.hpp"

namespace scree {

// Holds the file dialog's state, apart from its looks.
class FileChooser {
public:
    enum class Mode : std::uint8_t { Open, Save, Replay, Gif, Video, Screenshot };

    struct Entry {
        std::string name;
        bool is_folder = false;
        std::uintmax_t bytes = 0;
    };

    FileChooser(Mode mode, const std::filesystem::path& folder, std::string first_name);

    [[nodiscard]] Mode mode() const { return mode_; }
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    // Lists the folders, then the files that this mode can use, each sorted by name.
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

    void enter(const std::filesystem::path& folder);
    // Makes the folder that `name` holds, and enters it.
    void make_folder();
    // Gives `name` this extension, in place of any that Scree writes.
    void choose_type(const std::string& new_extension);

    // Acts on `name`, which may be a whole path. Enters a folder, or returns a file. Saving over a file
    // first sets `to_overwrite` and returns nothing.
    std::optional<std::filesystem::path> accept();

    std::string name;
    std::string extension = ".scree";  // A name that is typed without an extension gets this one.
    std::string problem;
    bool wants_typing = true;  // The name field should take the keyboard.
    std::optional<std::filesystem::path> to_overwrite;

private:
    [[nodiscard]] std::filesystem::path typed_path() const;

    Mode mode_;
    std::filesystem::path folder_;
    std::vector<Entry> entries_;
};

}  // namespace scree
