#include "record/subprocess.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <sstream>
#include <thread>

#include "limits.hpp"
#include "scree/error.hpp"
#include "text.hpp"

namespace scree {
namespace {

constexpr int look_up_ms = 10;  // how often a wait checks whether it should stop

std::size_t length_of(std::FILE* file) {
    struct stat status {};
    return fstat(fileno(file), &status) == 0 ? static_cast<std::size_t>(status.st_size) : 0;
}

std::string start_of(std::FILE* file, std::size_t most) {
    std::string bytes(std::min(length_of(file), most), '\0');
    std::rewind(file);
    if (std::fread(bytes.data(), 1, bytes.size(), file) != bytes.size())
        throw Error("cannot read a temporary file");
    return bytes;
}

}  // namespace

std::optional<std::filesystem::path> find_program(std::string_view name) {
    const char* const path = std::getenv("PATH");
    std::istringstream folders(path != nullptr ? path : "");
    for (std::string folder; std::getline(folders, folder, ':');) {
        std::filesystem::path file = std::filesystem::path(folder) / name;
        std::error_code absent;
        if (file.is_absolute() && is_regular_file(file, absent) && access(file.c_str(), X_OK) == 0)
            return file;
    }
    return std::nullopt;
}

Subprocess::Subprocess(const std::filesystem::path& program, std::vector<std::string> arguments,
                       std::stop_token stop)
    : name_(program.filename().string()),
      stop_(std::move(stop)),
      output_(std::tmpfile()),
      complaints_(std::tmpfile()) {
    const auto failure = [&](int cause) {
        return Error(fmt::format("cannot start {}: {}", name_, std::generic_category().message(cause)));
    };
    // A socket, since writing to a pipe whose reader has died would end this program too.
    std::array<int, 2> ends{};
    if (!output_ || !complaints_ || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw failure(errno);
    input_.reset(fdopen(ends[0], "w"));
    const Stream its_input(fdopen(ends[1], "r"));
    if (!input_ || !its_input) throw failure(errno);

    arguments.insert(arguments.begin(), program.string());
    std::vector<char*> words(arguments.size() + 1);
    std::ranges::transform(arguments, words.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    for (int number = 0; std::FILE* const stream : {its_input.get(), output_.get(), complaints_.get()}) {
        fcntl(fileno(stream), F_SETFD, FD_CLOEXEC);
        posix_spawn_file_actions_adddup2(&streams, fileno(stream), number++);
    }
    const int cause = posix_spawn(&id_, program.c_str(), &streams, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&streams);
    if (cause != 0) throw failure(cause);
}

Subprocess::~Subprocess() {
    if (id_ == 0) return;
    kill(id_, SIGKILL);
    while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
    }
}

void Subprocess::give_up_if_stopped() const {
    if (stop_.stop_requested()) throw Error(fmt::format("{} was stopped", name_));
}

void Subprocess::feed(std::span<const std::byte> bytes) {
    pollfd input{fileno(input_.get()), POLLOUT, 0};
    while (!bytes.empty()) {
        const ssize_t sent = send(input.fd, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        if (sent >= 0) {
            bytes = bytes.subspan(static_cast<std::size_t>(sent));
        } else if (errno == EAGAIN || errno == EINTR) {
            give_up_if_stopped();
            poll(&input, 1, look_up_ms);
        } else {
            wait();
            throw Error(fmt::format("{} ended before it had read everything", name_));
        }
    }
}

void Subprocess::wait() {
    input_.reset();
    int status = 0;
    while (waitpid(id_, &status, WNOHANG) == 0) {
        give_up_if_stopped();
        std::this_thread::sleep_for(std::chrono::milliseconds(look_up_ms));
    }
    id_ = 0;
    if (WIFSIGNALED(status)) throw Error(fmt::format("{} was ended by signal {}", name_, WTERMSIG(status)));
    if (WEXITSTATUS(status) == 0) return;
    const std::string complaints = start_of(complaints_.get(), 4096);
    const std::string first = shortened(complaints.substr(0, complaints.find('\n')), 200);
    throw Error(fmt::format("{} failed with status {}{}{}", name_, WEXITSTATUS(status),
                            first.empty() ? "" : ": ", first));
}

std::string Subprocess::finish() {
    wait();
    return start_of(output_.get(), limits::file_bytes + 1);  // enough to be refused
}

std::uintmax_t Subprocess::output_bytes() const {
    return length_of(output_.get());
}

}  // namespace scree
