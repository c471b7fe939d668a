#include "raw_files.hpp"

#include <fcntl.h>
#include <pwd.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

namespace scree {

RawFile open_to_read(const std::filesystem::path& file) {
    return RawFile(std::fopen(file.c_str(), "rbe"));
}

RawFile create_to_write(const std::filesystem::path& file) {
    return RawFile(std::fopen(file.c_str(), "wbxe"));
}

RawFile open_and_lock(const std::filesystem::path& file) {
    const int number = open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    RawFile opened(number < 0 ? nullptr : fdopen(number, "r+b"));
    return opened && flock(number, LOCK_EX | LOCK_NB) == 0 ? std::move(opened) : nullptr;
}

bool flush_to_disk(std::FILE* file) {
    return std::fflush(file) == 0 && fsync(fileno(file)) == 0;
}

bool flush_folder(const std::filesystem::path& folder) {
    const RawFile opened = open_to_read(folder);
    // A folder may be closed to reading, and some file systems cannot flush one.
    return !opened || fsync(fileno(opened.get())) == 0 || (errno != EIO && errno != ENOSPC);
}

bool cut_to_nothing(std::FILE* file) {
    std::rewind(file);
    return ftruncate(fileno(file), 0) == 0;
}

bool may_write_to(const std::filesystem::path& file_or_folder) {
    return access(file_or_folder.c_str(), W_OK) == 0;
}

std::filesystem::path home_folder() {
    const char* const home = std::getenv("HOME");
    if (home != nullptr && *home != '\0') return home;
    const passwd* const account = getpwuid(getuid());
    return account != nullptr ? account->pw_dir : "/";
}

std::filesystem::path user_data_folder() {
#ifdef __APPLE__
    return home_folder() / "Library/Application Support";
#else
    // The XDG Base Directory Specification says to ignore an empty or relative path.
    const char* const chosen = std::getenv("XDG_DATA_HOME");
    return chosen != nullptr && *chosen == '/' ? chosen : home_folder() / ".local/share";
#endif
}

}  // namespace scree
