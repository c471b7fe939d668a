#include "disk.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>

#include "limits.hpp"
#include "scree/error.hpp"
#include "text.hpp"

namespace scree {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

[[noreturn]] void fail(std::string_view verb, std::error_code cause = {errno, std::generic_category()}) {
    throw Error(fmt::format("cannot {}: {}", verb, cause.message()));
}

void check_size(std::uintmax_t bytes) {
    if (bytes > limits::file_bytes) {
        throw Error(fmt::format("too large: the limit for a file is {} MiB", limits::file_bytes >> 20U));
    }
}

// Through any symbolic link, so that saving replaces the file and not the link.
fs::path real_path(const fs::path& file) {
    std::error_code error;
    fs::path real = fs::weakly_canonical(fs::absolute(file, error), error);
    if (error) fail("write", error);
    return real;
}

}  // namespace

std::string read_file(const fs::path& file) {
    const File in(std::fopen(file.c_str(), "rb"));
    if (!in) fail("read");
    std::string bytes;
    std::error_code no_size;  // a pipe has none
    if (const auto size = fs::file_size(file, no_size); !no_size) {
        check_size(size);
        bytes.reserve(size);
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
    if (fs::exists(old) && access(target.c_str(), W_OK) != 0) fail("write");
    if (access(target.parent_path().c_str(), W_OK) != 0) fail("write");
}

void write_file(const fs::path& file, std::string_view bytes) {
    check_size(bytes.size());
    check_writable(file);
    const fs::path target = real_path(file);
    const fs::path temporary =
        target.parent_path() / fmt::format(".scree-{:08x}.tmp", std::random_device{}());
    File out(std::fopen(temporary.c_str(), "wbx"));
    if (!out) fail("write");
    std::error_code error;
    try {
        if (const fs::file_status old = fs::status(target, error); !error) {
            fs::permissions(temporary, old.permissions(), error);  // not every file system has them
        }
        const bool flushed = std::fwrite(bytes.data(), 1, bytes.size(), out.get()) == bytes.size() &&
                             std::fflush(out.get()) == 0 && fsync(fileno(out.get())) == 0;
        if (!flushed || std::fclose(out.release()) != 0) fail("write");
        fs::rename(temporary, target, error);
        if (error) fail("write", error);
    } catch (...) {
        fs::remove(temporary, error);
        throw;
    }
}

std::vector<fs::path> newest_files_in(const fs::path& folder,
                                      std::initializer_list<std::string_view> extensions) {
    std::vector<std::pair<fs::file_time_type, fs::path>> found;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        std::error_code gone;
        const bool hidden = entry->path().filename().string().starts_with('.');
        if (!hidden && entry->is_regular_file(gone) &&
            std::ranges::count(extensions, extension_of(*entry)) > 0)
            found.emplace_back(entry->last_write_time(gone), *entry);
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
        name, [](char letter) { return letter == '/' || letter == '\\'; }, '-');
    std::ranges::replace(name, ':', '.');
    name.erase(0, name.find_first_not_of(". "));
    return name.empty() ? "Untitled" : name;
}

std::string extension_of(const fs::path& file) {
    return folded(file.extension().string());
}

}  // namespace scree
