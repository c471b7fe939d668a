#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Errors from these functions give only the cause. `naming` adds the file's name.
namespace scree {

std::string read_file(const std::filesystem::path& file);

// Writes a temporary file, flushes it and renames it, so that a failure leaves the old file whole.
void write_file(const std::filesystem::path& file, std::string_view bytes);

// Hashes a file's contents, to tell later whether they have changed.
std::uint64_t digest_of(std::string_view bytes);

// Writes like `write_file`, unless the file exists and its contents have another digest. It then leaves the
// file alone and returns false.
[[nodiscard]] bool write_file_if_unchanged(const std::filesystem::path& file, std::string_view bytes,
                                           std::optional<std::uint64_t> digest);

// Makes the folder and any missing ones above it, with access for the user alone.
void make_folder(const std::filesystem::path& folder);

// Throws what `write_file` would, as far as that can be told without writing.
void check_writable(const std::filesystem::path& file);

// Lists the files that have one of the extensions and are not hidden, sorted by name.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder,
                                            std::initializer_list<std::string_view> extensions,
                                            std::error_code& error);
// Lists the most recently written files first, or nothing if the folder cannot be read.
std::vector<std::filesystem::path> newest_files_in(const std::filesystem::path& folder,
                                                   std::initializer_list<std::string_view> extensions);

// Makes a safe file name of a title. A title is untrusted, and must not lead to another folder or a hidden
// file, nor hold a character that Windows forbids.
std::string file_name_for(std::string_view title);

// Returns the extension in lower case, with its dot.
std::string extension_of(const std::filesystem::path& file);

}  // namespace scree
