#include "server.hpp"

#include <fmt/chrono.h>
#include <microhttpd.h>
#include <netdb.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <optional>

#include "process.hpp"
#include "scree/error.hpp"
#include "text.hpp"
#include "threads/worker_queue.hpp"

namespace scree::gallery {
namespace {

using Clock = std::chrono::steady_clock;

constexpr unsigned most_connections = 4000;
constexpr unsigned idle_seconds = 15;
constexpr std::chrono::seconds longest_upload{90};
constexpr std::size_t bodies_in_memory = 24;  // of the largest size

struct Call {
    Request request;
    Clock::time_point start = Clock::now();
    std::size_t received = 0;  // bytes, kept or not
    std::size_t kept = 0;
    std::optional<Reply> reply{};
};

std::map<std::string, std::string> values_of(MHD_Connection* connection, MHD_ValueKind kind) {
    std::map<std::string, std::string> values;
    const auto add = [](void* to, MHD_ValueKind of, const char* key, std::size_t key_size, const char* value,
                        std::size_t size) {
        std::string name(key, key_size);
        std::ranges::transform(name, name.begin(),
                               [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
        std::string& text = (*static_cast<decltype(&values)>(to))[name];
        // A header that is sent twice is a list.
        text = (of == MHD_HEADER_KIND && !text.empty() ? text + ',' : "") + std::string(value, value + size);
        return MHD_YES;
    };
    MHD_get_connection_values_n(connection, kind, add, &values);
    return values;
}

std::string peer_of(MHD_Connection* connection) {
    const sockaddr* const address =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
    std::array<char, NI_MAXHOST> text{};
    getnameinfo(address, address->sa_family == AF_INET ? sizeof(sockaddr_in) : sizeof(sockaddr_in6),
                text.data(), text.size(), nullptr, 0, NI_NUMERICHOST);
    return text.data();
}

// The log has no addresses, keys or searches.
MHD_Result send_reply(MHD_Connection* connection, const Call& call, Reply& reply) {
    write_to(Channel::Output,
             fmt::format("{:%FT%TZ} {} {} {} {:.1f} ms\n", fmt::gmtime(std::time(nullptr)),
                         shortened(call.request.method, 10), shortened(call.request.path, 80), reply.status,
                         std::chrono::duration<double, std::milli>(Clock::now() - call.start).count()));
    // The call, and so the body, outlasts the response.
    const std::unique_ptr<MHD_Response, decltype(&MHD_destroy_response)> response(
        MHD_create_response_from_buffer(reply.body.size(), reply.body.data(), MHD_RESPMEM_PERSISTENT),
        MHD_destroy_response);
    if (!reply.type.empty()) reply.headers.emplace_back("Content-Type", reply.type);
    // No route uses cookies, so any site may call them.
    reply.headers.emplace_back("Access-Control-Allow-Origin", "*");
    reply.headers.emplace_back("X-Content-Type-Options", "nosniff");
    for (const auto& [name, value] : reply.headers)
        MHD_add_response_header(response.get(), name.c_str(), value.c_str());
    return MHD_queue_response(connection, reply.status, response.get());
}

}  // namespace

struct Server::Running {
    Running(std::size_t most_bytes, Handler answer)
        : most_body_bytes(most_bytes), handler(std::move(answer)) {}

    [[nodiscard]] Reply too_large() const {
        return error_reply(413,
                           fmt::format("the file is too large: the limit is {} MiB", most_body_bytes >> 20U));
    }

    MHD_Result begin(MHD_Connection* connection, Call& call) const {
        const std::string encoding = folded(call.request.header("content-encoding"));
        const std::uint64_t stated =
            std::strtoull(call.request.header("content-length").c_str(), nullptr, 10);
        if (!encoding.empty() && encoding != "identity")
            call.reply = error_reply(415, "send the file as it is, without Content-Encoding");
        if (stated > most_body_bytes) call.reply = too_large();
        // A client that is still sending would miss an early reply, so a body of a likely size is read and
        // dropped.
        const bool answers_now = stated > 16 * most_body_bytes || !call.request.header("expect").empty();
        return call.reply && answers_now ? send_reply(connection, call, *call.reply) : MHD_YES;
    }

    MHD_Result receive(Call& call, std::string_view bytes) {
        call.received += bytes.size();
        if (call.received > 16 * most_body_bytes || Clock::now() - call.start > longest_upload) return MHD_NO;
        if (!call.reply && call.received > most_body_bytes) call.reply = too_large();
        if (!call.reply && buffered > bodies_in_memory * most_body_bytes)
            call.reply = error_reply(503, "the gallery is busy; try again soon");
        if (call.reply) {
            buffered -= std::exchange(call.kept, 0);
            std::string().swap(call.request.body);
        } else {
            call.request.body += bytes;
            call.kept += bytes.size();
            buffered += bytes.size();
        }
        return MHD_YES;
    }

    MHD_Result finish(MHD_Connection* connection, Call& call) {
        const std::lock_guard lock(mutex);
        if (!call.reply && is_stopping) call.reply = error_reply(503, "the gallery is stopping");
        if (call.reply) return send_reply(connection, call, *call.reply);
        const std::span<WorkerQueue> lane = !call.request.body.empty()     ? std::span(workers).first(2)
                                            : call.request.method == "GET" ? std::span(workers).last(3)
                                                                           : std::span(workers).subspan(2, 1);
        const auto idle = std::ranges::find_if(lane, &WorkerQueue::is_idle);
        MHD_suspend_connection(connection);
        (idle != lane.end() ? *idle : lane[++turn % lane.size()]).add([this, connection, &call] {
            call.reply = handler(call.request);
            MHD_resume_connection(connection);
        });
        return MHD_YES;
    }

    // The library calls this for a request's head, for each piece of its body, and then until it has a reply.
    static MHD_Result serve(void* self, MHD_Connection* connection, const char* path, const char* method,
                            const char* /*version*/, const char* piece, std::size_t* piece_size,
                            void** state) {
        Running& server = *static_cast<Running*>(self);
        if (*state == nullptr) {
            ++server.calls;
            *state = new Call{{method, path, peer_of(connection), values_of(connection, MHD_HEADER_KIND),
                               values_of(connection, MHD_GET_ARGUMENT_KIND)}};
            return server.begin(connection, *static_cast<Call*>(*state));
        }
        Call& call = *static_cast<Call*>(*state);
        return *piece_size > 0 ? server.receive(call, {piece, std::exchange(*piece_size, 0)})
                               : server.finish(connection, call);
    }

    static void forget(void* self, MHD_Connection* /*connection*/, void** state,
                       MHD_RequestTerminationCode /*why*/) {
        const std::unique_ptr<Call> call(static_cast<Call*>(std::exchange(*state, nullptr)));
        if (!call) return;
        static_cast<Running*>(self)->buffered -= call->kept;
        --static_cast<Running*>(self)->calls;
    }

    std::size_t most_body_bytes;
    Handler handler;
    MHD_Daemon* daemon = nullptr;
    std::atomic<int> calls = 0;
    std::size_t buffered = 0;  // Only the library's thread uses this count of bytes, and the turn.
    std::size_t turn = 0;
    std::mutex mutex;
    bool is_stopping = false;
    // Two are for uploads, one for other changes, and three for reading.
    std::array<WorkerQueue, 6> workers{WorkerQueue(0), WorkerQueue(0), WorkerQueue(0),
                                       WorkerQueue(0), WorkerQueue(0), WorkerQueue(0)};
};

Server::Server(const std::string& address, std::uint16_t port, std::size_t most_body_bytes, Handler handler)
    : running_(std::make_unique<Running>(most_body_bytes, std::move(handler))) {
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    addrinfo hints{};
    hints.ai_socktype = SOCK_STREAM;
    addrinfo* found = nullptr;
    if (const int status = getaddrinfo(address.c_str(), std::to_string(port).c_str(), &hints, &found);
        status != 0)
        throw Error(fmt::format("cannot listen on {}: {}", in_quotes(address), gai_strerror(status)));
    const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> place(found, freeaddrinfo);
    const unsigned flags = unsigned{MHD_USE_EPOLL_INTERNAL_THREAD} | MHD_ALLOW_SUSPEND_RESUME |
                           (place->ai_family == AF_INET6 ? unsigned{MHD_USE_DUAL_STACK} : 0);
    running_->daemon = MHD_start_daemon(
        flags, port, nullptr, nullptr, Running::serve, running_.get(), MHD_OPTION_SOCK_ADDR, place->ai_addr,
        MHD_OPTION_NOTIFY_COMPLETED, Running::forget, running_.get(), MHD_OPTION_CONNECTION_LIMIT,
        most_connections, MHD_OPTION_CONNECTION_TIMEOUT, idle_seconds, MHD_OPTION_END);
    if (running_->daemon == nullptr)
        throw Error(fmt::format("cannot listen on {}, port {}: {}", in_quotes(address), port,
                                std::generic_category().message(errno)));
}

Server::~Server() {
    const MHD_socket listener = MHD_quiesce_daemon(running_->daemon);
    {
        const std::lock_guard lock(running_->mutex);
        running_->is_stopping = true;
    }
    for (WorkerQueue& worker : running_->workers) worker.finish();
    for (const auto end = Clock::now() + std::chrono::seconds(2); running_->calls > 0 && Clock::now() < end;)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    MHD_stop_daemon(running_->daemon);
    close(listener);
}

std::uint16_t Server::port() const {
    return MHD_get_daemon_info(running_->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
}

}  // namespace scree::gallery
