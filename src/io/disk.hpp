#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Errors from here give the cause alone: see `naming`.
namespace scree {

std::string read_file(const std::filesystem::path& file);

// Writes a temporary file, flushes it and renames it, so that a failure leaves the old file whole.
void write_file(const std::filesystem::path& file, std::string_view bytes);

// Tells one file's contents from another's.
std::uint64_t digest_of(std::string_view bytes);

// As `write_file`, but if the file exists and its contents lack that digest, this leaves it and returns
// false.
[[nodiscard]] bool write_file_if_unchanged(const std::filesystem::path& file, std::string_view bytes,
                                           std::optional<std::uint64_t> digest);

// Makes it and any missing folders above it, for the user alone.
void make_folder(const std::filesystem::path& folder);

// Throws what `write_file` would, as far as that can be told without writing.
void check_writable(const std::filesystem::path& file);

// Those with one of the extensions that are not hidden, by name.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder,
                                            std::initializer_list<std::string_view> extensions,
                                            std::error_code& error);
// The latest written first; none if the folder cannot be read.
std::vector<std::filesystem::path> newest_files_in(const std::filesystem::path& folder,
                                                   std::initializer_list<std::string_view> extensions);

// A title is a stranger's text, and must not lead to another folder or a hidden file, nor hold a sign that
// Windows forbids.
std::string file_name_for(std::string_view title);

// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& file);

}  // namespace scree
