#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace scree {

struct HttpRequest {
    static constexpr std::size_t most_reply_bytes = std::size_t{16} << 20;
    static constexpr int patience_seconds = 15;  // It fails after so long without progress.

    std::string method;
    std::string url;
    std::string key;  // It is sent as a bearer token.
    std::string body{};
};

// If no reply came, the status is 0 and the body is the cause.
struct HttpReply {
    int status = 0;
    std::string body;
};

// An exchange is a request on its way. Destroying it gives it up.
class Exchange {
public:
    Exchange() = default;
    Exchange(const Exchange&) = delete;
    Exchange& operator=(const Exchange&) = delete;
    virtual ~Exchange() = default;

    // Never waits.
    virtual std::optional<HttpReply> poll() = 0;
};

using Network = std::function<std::unique_ptr<Exchange>(HttpRequest)>;

}  // namespace scree
