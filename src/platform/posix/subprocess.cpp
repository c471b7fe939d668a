#include "subprocess.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <sstream>
#include <thread>

namespace scree {
namespace {

constexpr int look_up_ms = 10;  // how often a wait checks whether it should stop

}  // namespace

struct Subprocess::Running {
    RawFile input;
    pid_t id = 0;  // 0 once the program has ended
};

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
      running_(std::make_unique<Running>()),
      output_(std::tmpfile()),
      complaints_(std::tmpfile()) {
    const auto failure = [&](int cause) { return failure_to_start({cause, std::generic_category()}); };
    // The input is a socket, since writing to a pipe whose reader has died would end this program too.
    std::array<int, 2> ends{};
    if (!output_ || !complaints_ || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw failure(errno);
    running_->input.reset(fdopen(ends[0], "w"));
    const RawFile its_input(fdopen(ends[1], "r"));
    if (!running_->input || !its_input) throw failure(errno);

    arguments.insert(arguments.begin(), program.string());
    std::vector<char*> words(arguments.size() + 1);
    std::ranges::transform(arguments, words.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    for (int number = 0; std::FILE* const stream : {its_input.get(), output_.get(), complaints_.get()}) {
        fcntl(fileno(stream), F_SETFD, FD_CLOEXEC);
        posix_spawn_file_actions_adddup2(&streams, fileno(stream), number++);
    }
    const int cause = posix_spawn(&running_->id, program.c_str(), &streams, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&streams);
    if (cause != 0) throw failure(cause);
}

Subprocess::~Subprocess() {
    if (running_->id == 0) return;
    kill(running_->id, SIGKILL);
    while (waitpid(running_->id, nullptr, 0) < 0 && errno == EINTR) {
    }
}

void Subprocess::feed(std::span<const std::byte> bytes) {
    pollfd input{fileno(running_->input.get()), POLLOUT, 0};
    while (!bytes.empty()) {
        const ssize_t sent = send(input.fd, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        if (sent >= 0) {
            bytes = bytes.subspan(static_cast<std::size_t>(sent));
        } else if (errno == EAGAIN || errno == EINTR) {
            give_up_if_stopped();
            poll(&input, 1, look_up_ms);
        } else {
            fail_as_unread();
        }
    }
}

void Subprocess::wait() {
    running_->input.reset();
    int status = 0;
    while (waitpid(running_->id, &status, WNOHANG) == 0) {
        give_up_if_stopped();
        std::this_thread::sleep_for(std::chrono::milliseconds(look_up_ms));
    }
    running_->id = 0;
    if (WIFSIGNALED(status)) throw Error(fmt::format("{} was ended by signal {}", name_, WTERMSIG(status)));
    check_status(WEXITSTATUS(status));
}

}  // namespace scree
