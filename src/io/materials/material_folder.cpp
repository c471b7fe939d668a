#include "material_folder.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "disk.hpp"
#include "material_table.hpp"
#include "material_text.hpp"
#include "messages.hpp"
#include "toml/material_toml.hpp"

namespace scree {
namespace {

namespace fs = std::filesystem;

// Holds a file's text, which is valid as far as can be told without the other files.
struct FileVersion {
    explicit FileVersion(std::string written) : text(std::move(written)) {
        materials = read_materials(text, &mentions);
        lines = material_lines(text);
    }

    std::string text;
    Catalogue materials;
    Mentions mentions;
    std::vector<std::size_t> lines;
};

struct FolderFile {
    // Returns null if the file has no usable version left.
    [[nodiscard]] const FileVersion* in_use() const {
        return choice < versions.size() ? &versions[choice] : nullptr;
    }

    fs::path path;
    // The version on disk comes first, then the last good one. Either may be missing.
    std::vector<FileVersion> versions{};
    bool is_readable = false;  // If set, the first version is the one on disk.
    std::size_t choice = 0;
    std::string problem{};
};

struct FolderFault {
    FolderFile* file;
    std::string cause;
};

// Where two files conflict, the later one is at fault.
std::optional<FolderFault> first_fault(std::vector<FolderFile>& files, Catalogue all, std::size_t room) {
    FolderFile* suspect = nullptr;
    try {
        for (FolderFile& file : files) {
            const FileVersion* version = file.in_use();
            if (version == nullptr) continue;
            suspect = &file;
            for (std::size_t index = 0; index < version->materials.size(); ++index) {
                const Material& material = version->materials[index];
                naming(fmt::format("line {}", version->lines[index]), [&] {
                    add_own_material(all, material);
                    if (room-- == 0)
                        throw Error(
                            fmt::format("the limit is {} materials of your own", limits::own_materials));
                });
            }
        }
        for (FolderFile& file : files) {
            if (file.in_use() != nullptr) check_mentions((suspect = &file)->in_use()->mentions, all);
        }
        if (suspect != nullptr) MaterialIndex::of(all);
    } catch (const Error& error) {
        return FolderFault{suspect, error.what()};
    }
    return std::nullopt;
}

// Chooses the newest version of each file with which the whole is sound.
void choose_versions(std::vector<FolderFile>& files, const Catalogue& fixed) {
    const std::size_t room =
        limits::own_materials - std::min(limits::own_materials, own_materials(fixed).size());
    while (const auto fault = first_fault(files, fixed, room)) {
        if (fault->file->problem.empty()) fault->file->problem = fault->cause;
        ++fault->file->choice;
    }
    // A file may have been blamed for the fault of one that was set aside after it.
    for (bool mended = true; std::exchange(mended, false);) {
        for (FolderFile& file : files) {
            if (file.choice == 0) continue;
            const std::size_t before = std::exchange(file.choice, 0);
            if (first_fault(files, fixed, room)) {
                file.choice = before;
                continue;
            }
            if (file.is_readable) file.problem.clear();
            mended = true;
        }
    }
}

}  // namespace

MaterialFolder::MaterialFolder(fs::path folder, Catalogue fixed)
    : folder_(std::move(folder)), fixed_(std::move(fixed)) {
    reload();
}

Catalogue MaterialFolder::all() const {
    return with_definitions(fixed_, own_);
}

fs::path MaterialFolder::file_of(std::string_view name) const {
    const auto found = files_.find(name);
    return found == files_.end() ? fs::path() : found->second;
}

MaterialFolder::Listing MaterialFolder::list(std::error_code& error) const {
    if (folder_.empty()) return {};
    const fs::directory_iterator probe(folder_, error);
    Listing listing;
    for (const fs::path& file : newest_files_in(folder_, {".toml"})) {
        std::error_code gone;
        listing[file] = {fs::last_write_time(file, gone), fs::file_size(file, gone)};
    }
    return listing;
}

bool MaterialFolder::follow() {
    std::error_code unreadable;
    const Listing now = list(unreadable);
    if (std::exchange(last_seen_, now) != now || now == loaded_) return false;
    reload();
    return true;
}

void MaterialFolder::reload() {
    std::error_code error;
    loaded_ = last_seen_ = list(error);
    std::vector<FolderFile> files;
    for (const auto& entry : loaded_) {
        FolderFile& file = files.emplace_back(FolderFile{entry.first});
        try {
            file.versions.emplace_back(read_file(file.path));
            file.is_readable = true;
        } catch (const Error& fault) {
            file.problem = fault.what();
        }
        if (const auto good = good_texts_.find(file.path); good != good_texts_.end())
            file.versions.emplace_back(good->second);
    }
    // Files in use go first, so that a new one takes neither the name nor the room of their materials.
    std::stable_partition(files.begin(), files.end(), [](const FolderFile& file) {
        return file.versions.size() == 2 ? file.versions[0].text == file.versions[1].text : !file.is_readable;
    });
    std::stable_partition(files.begin(), files.end(),
                          [&](const FolderFile& file) { return good_texts_.contains(file.path); });
    choose_versions(files, fixed_);

    own_.clear();
    files_.clear();
    good_texts_.clear();
    problems_.clear();
    if (error && error != std::errc::no_such_file_or_directory)
        problems_.push_back(fmt::format("{}: cannot read: {}", printable(folder_.string()), error.message()));
    for (const FolderFile& file : files) {
        if (!file.problem.empty())
            problems_.push_back(
                fmt::format("{}: {}", printable(file.path.filename().string()), file.problem));
        if (file.in_use() == nullptr) continue;
        good_texts_[file.path] = file.in_use()->text;
        for (const Material& material : file.in_use()->materials) {
            own_.push_back(material);
            files_[material.name] = file.path;
        }
    }
    std::ranges::sort(own_, {}, &Material::name);
    std::ranges::sort(problems_);
}

fs::path MaterialFolder::unused_file_for(std::string_view name) const {
    const std::string stem = file_name_for(name);
    fs::path file = folder_ / (stem + ".toml");
    std::error_code absent;
    for (int number = 2; fs::exists(fs::symlink_status(file, absent)); ++number)
        file = folder_ / fmt::format("{} {}.toml", stem, number);
    return file;
}

void MaterialFolder::save(const Material& material, std::string_view replaced) {
    if (folder_.empty()) throw Error("there is no user folder");
    if (const fs::path file = file_of(replaced); !file.empty()) {
        naming(file.filename().string(), [&] {
            const std::string text = with_material_replaced(read_file(file), replaced, {material});
            write_file(file, text);
            const bool is_misnamed = material.name != replaced && file.stem() == file_name_for(replaced) &&
                                     material_lines(text).size() == 1;
            std::error_code harmless;  // If this fails, the old name serves as well.
            if (is_misnamed) fs::rename(file, unused_file_for(material.name), harmless);
        });
    } else {
        naming(folder_.string(), [&] {
            make_folder(folder_);
            write_file(unused_file_for(material.name), write_materials({material}));
        });
    }
    reload();
}

void MaterialFolder::remove(std::string_view name) {
    const fs::path file = file_of(name);
    if (file.empty()) return;
    naming(file.filename().string(), [&] {
        const std::string rest = with_material_replaced(read_file(file), name, {});
        if (!material_lines(rest).empty()) return write_file(file, rest);
        std::error_code error;
        fs::remove(file, error);
        if (error) throw Error("cannot delete: " + error.message());
    });
    reload();
}

}  // namespace scree
