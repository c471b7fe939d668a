#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// Errors from here give the cause alone: see `naming`.
namespace scree {

std::string read_file(const std::filesystem::path& file);

// Writes a temporary file, flushes it and renames it, so that a failure leaves the old file whole.
void write_file(const std::filesystem::path& file, std::string_view bytes);

// Throws what `write_file` would, as far as that can be told without writing.
void check_writable(const std::filesystem::path& file);

// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& file);

}  // namespace scree
