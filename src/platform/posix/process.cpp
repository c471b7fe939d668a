#include "process.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <memory>

namespace scree {
namespace {

std::FILE* stream_of(Channel channel) {
    return channel == Channel::Output ? stdout : stderr;
}

}  // namespace

std::vector<std::string> begin_process(int count, char** arguments) {
    // A file-size quota then gives an error, as a full disk does, and does not end the program.
    std::signal(SIGXFSZ, SIG_IGN);
    return {arguments + std::min(count, 1), arguments + count};
}

bool write_to(Channel channel, std::string_view text) {
    std::FILE* const stream = stream_of(channel);
    return std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
}

bool is_terminal(Channel channel) {
    return isatty(fileno(stream_of(channel))) != 0;
}

bool is_connected(Channel channel) {
    return fcntl(fileno(stream_of(channel)), F_GETFD) != -1;
}

void without_complaints(const std::function<void()>& work) {
    const int usual = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (usual >= 0) dup2(nowhere, STDERR_FILENO);
    work();
    dup2(usual, STDERR_FILENO);
    close(usual);
    close(nowhere);
}

void give_way([[maybe_unused]] int niceness) {
#ifdef __linux__
    // Only on Linux does this apply to one thread instead of the whole program.
    setpriority(PRIO_PROCESS, 0, niceness);
#endif
}

void prefer_large_pages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t large_page = std::size_t{2} << 20;
    const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    if (bytes >= 2 * large_page && std::align(page, page, block, bytes) != nullptr)
        madvise(block, bytes / page * page, MADV_HUGEPAGE);
#endif
}

}  // namespace scree
