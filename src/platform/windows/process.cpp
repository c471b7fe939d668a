#include "process.hpp"

#include <windows.h>

#include <cerrno>
#include <filesystem>

namespace scree {
namespace {

HANDLE handle_of(Channel channel) {
    return GetStdHandle(channel == Channel::Output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

}  // namespace

std::vector<std::string> begin_process(int /*count*/, char** /*arguments*/) {
    // A windowed program has no console, but can join the one that it was started from. Redirected streams
    // stay redirected.
    AttachConsole(ATTACH_PARENT_PROCESS);
    // The arguments of `main` have lost any characters that the system's code page lacks.
    int count = 0;
    wchar_t** const wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> words;
    for (int index = 1; index < count; ++index) words.push_back(std::filesystem::path(wide[index]).string());
    LocalFree(wide);
    return words;
}

bool write_to(Channel channel, std::string_view text) {
    if (!is_connected(channel) || text.empty()) return true;
    errno = EIO;
    DWORD written = 0;
    if (!is_terminal(channel))
        return WriteFile(handle_of(channel), text.data(), static_cast<DWORD>(text.size()), &written,
                         nullptr) != 0;
    std::wstring wide(text.size(), L'\0');
    const auto room = static_cast<int>(text.size());
    const int length = MultiByteToWideChar(CP_UTF8, 0, text.data(), room, wide.data(), room);
    return WriteConsoleW(handle_of(channel), wide.data(), static_cast<DWORD>(length), &written, nullptr) != 0;
}

bool is_terminal(Channel channel) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(channel), &mode) != 0;
}

bool is_connected(Channel channel) {
    return GetFileType(handle_of(channel)) != FILE_TYPE_UNKNOWN;
}

// The libraries of Windows print nothing.
void without_complaints(const std::function<void()>& work) {
    work();
}

void give_way(int niceness) {
    if (niceness == 0) return;
    SetThreadPriority(GetCurrentThread(),
                      niceness < 10 ? THREAD_PRIORITY_BELOW_NORMAL : THREAD_PRIORITY_LOWEST);
}

// Windows gives large pages only to a program that has a special privilege.
void prefer_large_pages(void* /*block*/, std::size_t /*bytes*/) {}

}  // namespace scree
