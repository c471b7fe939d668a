#include "http.hpp"

#include <emscripten.h>

namespace scree {
namespace {

// The page knows an exchange by this object's address.
class FetchExchange : public Exchange {
public:
    explicit FetchExchange(const HttpRequest& request) {
        EM_ASM(Module.page.network.start($0, UTF8ToString($1), UTF8ToString($2), UTF8ToString($3),
                                         HEAPU8.slice($4, $4 + $5), $6, $7),
               this, request.method.c_str(), request.url.c_str(), request.key.c_str(), request.body.data(),
               request.body.size(), HttpRequest::most_reply_bytes, HttpRequest::patience_seconds);
    }
    FetchExchange(const FetchExchange&) = delete;
    FetchExchange& operator=(const FetchExchange&) = delete;
    ~FetchExchange() override { EM_ASM(Module.page.network.drop($0), this); }

    std::optional<HttpReply> poll() override {
        const int status = EM_ASM_INT(return Module.page.network.status($0), this);
        if (status < 0) return std::nullopt;
        HttpReply reply{status, std::string(static_cast<std::size_t>(
                                                EM_ASM_INT(return Module.page.network.body($0).length, this)),
                                            '\0')};
        EM_ASM(HEAPU8.set(Module.page.network.body($0), $1), this, reply.body.data());
        return reply;
    }
};

}  // namespace

std::unique_ptr<Exchange> start_exchange(HttpRequest request) {
    return std::make_unique<FetchExchange>(request);
}

}  // namespace scree
