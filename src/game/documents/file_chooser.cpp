#include "file_chooser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "disk.hpp"
#include "import/import.hpp"
#include "text.hpp"

namespace scree {
namespace {

namespace fs = std::filesystem;

bool suits(FileChooser::Mode mode, const fs::path& file) {
    const std::string extension = extension_of(file);
    if (mode == FileChooser::Mode::Gif) return extension == ".gif";
    if (mode == FileChooser::Mode::Video) return extension == ".mp4";
    if (mode == FileChooser::Mode::Screenshot) return extension == ".png";
    return extension == ".scree" || extension == ".json" ||
           (mode == FileChooser::Mode::Open && extension == ".lua") ||
           (mode == FileChooser::Mode::Open && is_foreign_extension(extension)) ||
           (mode == FileChooser::Mode::Save && extension == ".png");
}

}  // namespace

FileChooser::FileChooser(Mode mode, const fs::path& folder, std::string first_name)
    : name(std::move(first_name)), mode_(mode), folder_(home_folder()) {
    if (suits(mode, name)) extension = extension_of(name);
    enter(folder);
    if (!problem.empty()) enter(home_folder());
}

void FileChooser::enter(const fs::path& folder) {
    std::error_code error;
    const fs::path real = fs::canonical(folder, error);
    std::vector<Entry> found;
    for (auto next = error ? fs::directory_iterator() : fs::directory_iterator(real, error);
         !error && next != fs::directory_iterator(); next.increment(error)) {
        std::error_code unreadable;
        const std::string entry_name = next->path().filename().string();
        if (entry_name.starts_with('.')) continue;
        if (next->is_directory(unreadable)) {
            found.push_back({entry_name, true});
        } else if (next->is_regular_file(unreadable) && suits(mode_, *next) &&
                   (mode_ != Mode::Save || extension_of(*next) == extension)) {
            found.push_back({entry_name, false, next->file_size(unreadable)});
        }
    }
    if (error) {
        problem = fmt::format("{}: cannot open: {}", printable(folder.string()), error.message());
        return;
    }
    std::ranges::sort(found, {},
                      [](const Entry& entry) { return std::pair(!entry.is_folder, folded(entry.name)); });
    folder_ = real;
    entries_ = std::move(found);
    problem.clear();
}

void FileChooser::make_folder() {
    if (name.empty()) {
        problem = "Type the new folder's name first.";
        return;
    }
    fs::path folder = typed_path();
    if (suits(mode_, folder)) folder.replace_extension();
    std::error_code error;
    fs::create_directory(folder, error);
    if (error) {
        problem = fmt::format("{}: cannot make the folder: {}", printable(folder.string()), error.message());
    } else {
        enter(folder);
    }
}

void FileChooser::choose_type(const std::string& new_extension) {
    extension = new_extension;
    if (suits(mode_, name)) name = fs::path(name).replace_extension(extension).string();
    enter(folder_);
}

std::optional<fs::path> FileChooser::accept() {
    if (name.empty()) return std::nullopt;
    fs::path file = typed_path();
    std::error_code absent;
    if (fs::is_directory(file, absent) || !file.has_filename()) {
        enter(file);
        if (problem.empty()) name.clear();
        return std::nullopt;
    }
    if (mode_ == Mode::Open && fs::exists(file, absent)) return file;
    if (!suits(mode_, file)) file += extension;
    if (mode_ != Mode::Open && fs::exists(file, absent)) {
        to_overwrite = file;
        return std::nullopt;
    }
    return file;
}

fs::path FileChooser::typed_path() const {
    if (name == "~") return home_folder();
    return name.starts_with("~/") ? home_folder() / name.substr(2) : folder_ / name;
}

}  // namespace scree
