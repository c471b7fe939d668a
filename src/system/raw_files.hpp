#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

// What the standard library cannot do with files. A null or a false leaves its cause in `errno`.
namespace scree {

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using RawFile = std::unique_ptr<std::FILE, CloseFile>;

RawFile open_to_read(const std::filesystem::path& file);
// Fails if there is one already.
RawFile create_to_write(const std::filesystem::path& file);
// Makes it if need be. No other can do this until it is closed, or its program has died.
RawFile open_and_lock(const std::filesystem::path& file);

bool flush_to_disk(std::FILE* file);
// Makes the names in a folder outlast a power cut. It is true where the system has no such thing.
bool flush_folder(const std::filesystem::path& folder);
bool cut_to_nothing(std::FILE* file);
bool may_write_to(const std::filesystem::path& file_or_folder);

std::filesystem::path home_folder();
// Where the platform has programs keep a user's data. It need not exist yet.
std::filesystem::path user_data_folder();

}  // namespace scree
