#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

// These functions do what the standard library cannot do with files. One that returns null or false leaves
// the cause in `errno`.
namespace scree {

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using RawFile = std::unique_ptr<std::FILE, CloseFile>;

// Names a file in the folder for temporary ones, and deletes any such file at its end.
struct TemporaryName {
    TemporaryName();
    TemporaryName(const TemporaryName&) = delete;
    TemporaryName& operator=(const TemporaryName&) = delete;
    ~TemporaryName();

    std::filesystem::path path;
};

RawFile open_to_read(const std::filesystem::path& file);
// Fails if the file exists already.
RawFile create_to_write(const std::filesystem::path& file);
// Creates the file if need be. Nobody else can lock it until it is closed or this program has died.
RawFile open_and_lock(const std::filesystem::path& file);

bool flush_to_disk(std::FILE* file);
// Makes the names in a folder outlast a power cut. Returns true on a system that cannot flush folders.
bool flush_folder(const std::filesystem::path& folder);
bool cut_to_nothing(std::FILE* file);
bool may_write_to(const std::filesystem::path& file_or_folder);

std::filesystem::path home_folder();
// Returns the folder in which programs keep a user's data on this platform. It need not exist yet.
std::filesystem::path user_data_folder();

}  // namespace scree
