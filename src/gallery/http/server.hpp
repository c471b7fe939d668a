#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "message.hpp"

namespace scree::gallery {

// One thread reads and writes every connection, so a slow client holds up nobody. Whole requests go to the
// handler on other threads, of which uploads have their own.
class Server {
public:
    using Handler = std::function<Reply(const Request&)>;

    // Port 0 is any free one. Throws Error if it cannot listen there.
    Server(const std::string& address, std::uint16_t port, std::size_t most_body_bytes, Handler handler);
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    // Answers the requests that it has taken.
    ~Server();

    [[nodiscard]] std::uint16_t port() const;

private:
    struct Running;
    std::unique_ptr<Running> running_;
};

}  // namespace scree::gallery
