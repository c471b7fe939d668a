#include "raw_files.hpp"

#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <shlobj.h>
#include <sys/stat.h>

#include <array>
#include <cstdlib>

namespace scree {
namespace {

RawFile open_shared(const std::filesystem::path& file, int flags, int sharing, const char* mode) {
    const int number = _wsopen(file.c_str(), flags | _O_BINARY | _O_NOINHERIT, sharing, _S_IREAD | _S_IWRITE);
    return RawFile(number < 0 ? nullptr : _fdopen(number, mode));
}

}  // namespace

RawFile open_to_read(const std::filesystem::path& file) {
    return open_shared(file, _O_RDONLY, _SH_DENYNO, "rb");
}

RawFile create_to_write(const std::filesystem::path& file) {
    return open_shared(file, _O_WRONLY | _O_CREAT | _O_EXCL, _SH_DENYNO, "wb");
}

RawFile open_and_lock(const std::filesystem::path& file) {
    return open_shared(file, _O_RDWR | _O_CREAT, _SH_DENYWR, "r+b");
}

bool flush_to_disk(std::FILE* file) {
    return std::fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

// NTFS journals a rename, and the C library cannot open a folder.
bool flush_folder(const std::filesystem::path& /*folder*/) {
    return true;
}

bool cut_to_nothing(std::FILE* file) {
    std::rewind(file);
    return _chsize(_fileno(file), 0) == 0;
}

bool may_write_to(const std::filesystem::path& file_or_folder) {
    return _waccess(file_or_folder.c_str(), W_OK) == 0;
}

std::filesystem::path home_folder() {
    const wchar_t* const home = _wgetenv(L"USERPROFILE");
    return home != nullptr && *home != L'\0' ? home : L"\\";
}

std::filesystem::path user_data_folder() {
    std::array<wchar_t, MAX_PATH> folder{};
    const bool found = SHGetFolderPathW(nullptr, CSIDL_APPDATA, nullptr, 0, folder.data()) == S_OK;
    return found ? folder.data() : home_folder() / "AppData" / "Roaming";
}

}  // namespace scree
