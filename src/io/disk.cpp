#include "disk.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>

#include "file_limits.hpp"
#include "limits.hpp"
#include "raw_files.hpp"
#include "scree/error.hpp"
#include "text.hpp"

namespace scree {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(std::string_view verb, std::error_code cause = {errno, std::generic_category()}) {
    throw Error(fmt::format("cannot {}: {}", verb, cause.message()));
}

void check_size(std::uintmax_t bytes) {
    if (bytes > limits::file_bytes) {
        throw Error(fmt::format("too large: the limit for a file is {} MiB", limits::file_bytes >> 20U));
    }
}

// Follows any symbolic link, so that saving replaces the file and not the link.
fs::path real_path(const fs::path& file) {
    std::error_code error;
    fs::path real = fs::weakly_canonical(fs::absolute(file, error), error);
    if (error) fail("write", error);
    return real;
}

}  // namespace

std::string read_file(const fs::path& file) {
    const RawFile in = open_to_read(file);
    if (!in) fail("read");
    std::string bytes;
    std::error_code no_size;  // A pipe has no size.
    if (const auto size = fs::file_size(file, no_size); !no_size) {
        check_size(size);
        bytes.reserve(static_cast<std::size_t>(size));
    }
    std::array<char, 65536> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), in.get())) {
        check_size(bytes.size() + count);
        bytes.append(block.data(), count);
    }
    if (std::ferror(in.get()) != 0) fail("read");
    return bytes;
}

void check_writable(const fs::path& file) {
    const fs::path target = real_path(file);
    std::error_code absent;
    const fs::file_status old = fs::status(target, absent);
    if (fs::exists(old) && !fs::is_regular_file(old)) throw Error("cannot write: it is not an ordinary file");
    if (fs::exists(old) && !may_write_to(target)) fail("write");
    if (!may_write_to(target.parent_path())) fail("write");
}

std::uint64_t digest_of(std::string_view bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

void write_file(const fs::path& file, std::string_view bytes) {
    static_cast<void>(write_file_if_unchanged(file, bytes, std::nullopt));
}

bool write_file_if_unchanged(const fs::path& file, std::string_view bytes,
                             std::optional<std::uint64_t> digest) {
    check_size(bytes.size());
    check_writable(file);
    const fs::path target = real_path(file);
    const fs::path temporary =
        target.parent_path() / fmt::format(".scree-{:08x}.tmp", std::random_device{}());
    RawFile out = create_to_write(temporary);
    if (!out) fail("write");
    std::error_code error;
    try {
        if (const fs::file_status old = fs::status(target, error); !error) {
            fs::permissions(temporary, old.permissions(), error);  // Some file systems have no permissions.
        }
        const bool flushed =
            std::fwrite(bytes.data(), 1, bytes.size(), out.get()) == bytes.size() && flush_to_disk(out.get());
        if (!flushed || std::fclose(out.release()) != 0) fail("write");
        // The check comes after the slow part, so that another writer has no time to slip in.
        if (digest && fs::exists(target, error) && digest_of(read_file(target)) != *digest) {
            fs::remove(temporary, error);
            return false;
        }
        fs::rename(temporary, target, error);
        if (error) fail("write", error);
    } catch (...) {
        out.reset();  // Windows cannot remove a file that is open.
        fs::remove(temporary, error);
        throw;
    }
    if (!flush_folder(target.parent_path())) fail("write");
    return true;
}

void make_folder(const fs::path& folder) {
    fs::path path;
    for (const fs::path& name : folder) {
        std::error_code error;
        if (fs::is_directory(path /= name, error)) continue;
        if (fs::exists(path, error))
            throw Error(fmt::format("cannot write: {} is a file, not a folder", printable(path.string())));
        if (fs::create_directory(path, error)) {
            std::error_code unsupported;
            fs::permissions(path, fs::perms::owner_all, unsupported);
            flush_folder(path.parent_path());
        }
        if (error) fail("write", error);
    }
}

std::vector<fs::path> files_in(const fs::path& folder, std::initializer_list<std::string_view> extensions,
                               std::error_code& error) {
    std::vector<fs::path> files;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        // Editors and other systems leave hidden copies beside the files that they touch.
        const bool hidden = entry->path().filename().string().starts_with('.');
        if (!hidden && std::ranges::count(extensions, extension_of(*entry)) > 0) files.push_back(*entry);
    }
    std::ranges::sort(files);
    return files;
}

std::vector<fs::path> newest_files_in(const fs::path& folder,
                                      std::initializer_list<std::string_view> extensions) {
    std::vector<std::pair<fs::file_time_type, fs::path>> found;
    std::error_code gone;
    for (const fs::path& file : files_in(folder, extensions, gone)) {
        if (fs::is_regular_file(file, gone)) found.emplace_back(fs::last_write_time(file, gone), file);
    }
    std::ranges::sort(found, std::greater{});
    std::vector<fs::path> files(found.size());
    std::ranges::transform(found, files.begin(), [](const auto& each) { return each.second; });
    return files;
}

std::string file_name_for(std::string_view title) {
    constexpr std::size_t longest = 50;  // characters, each of up to four bytes
    std::string name = shortened(title, longest);
    std::ranges::replace_if(
        name,
        [](char letter) { return std::string_view(R"(/\<>"|?*)").find(letter) != std::string_view::npos; },
        '-');
    std::ranges::replace(name, ':', '.');
    name.erase(0, name.find_first_not_of(". "));
    return name.empty() ? "Untitled" : name;
}

std::string extension_of(const fs::path& file) {
    return folded(file.extension().string());
}

}  // namespace scree
