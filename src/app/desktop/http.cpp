#include "http.hpp"

#include <curl/curl.h>

#include <atomic>

#include "threads/worker_queue.hpp"

namespace scree {
namespace {

class CurlExchange : public Exchange {
public:
    explicit CurlExchange(HttpRequest request) : request_(std::move(request)) {
        queue_.add_slices([this] { return go_on(); });
    }

    std::optional<HttpReply> poll() override {
        return is_done_ ? std::optional(std::move(reply_)) : std::nullopt;
    }

private:
    static std::size_t take(char* bytes, std::size_t /*one*/, std::size_t count, void* body) {
        auto& text = *static_cast<std::string*>(body);
        return text.append(bytes, count).size() > HttpRequest::most_reply_bytes ? 0 : count;
    }

    // libcurl checks certificates unless it is told not to.
    void begin() {
        multi_.reset(curl_multi_init());
        easy_.reset(curl_easy_init());
        headers_.reset(
            curl_slist_append(curl_slist_append(nullptr, ("Authorization: Bearer " + request_.key).c_str()),
                              "Content-Type: application/octet-stream"));
        const auto set = [this](CURLoption option, auto value) {
            curl_easy_setopt(easy_.get(), option, value);
        };
        set(CURLOPT_URL, request_.url.c_str());
        set(CURLOPT_PROTOCOLS_STR, "http,https");
        set(CURLOPT_USERAGENT, "Scree");
        set(CURLOPT_HTTPHEADER, headers_.get());
        if (request_.method != "GET") {
            set(CURLOPT_CUSTOMREQUEST, request_.method.c_str());
            set(CURLOPT_POSTFIELDSIZE, static_cast<long>(request_.body.size()));
            set(CURLOPT_POSTFIELDS, request_.body.data());
        }
        set(CURLOPT_WRITEFUNCTION, &take);
        set(CURLOPT_WRITEDATA, &reply_.body);
        set(CURLOPT_NOSIGNAL, 1L);
        set(CURLOPT_QUICK_EXIT, 1L);  // Giving up must not wait for a name to be looked up.
        set(CURLOPT_CONNECTTIMEOUT, long{HttpRequest::patience_seconds});
        set(CURLOPT_LOW_SPEED_TIME, long{HttpRequest::patience_seconds});
        set(CURLOPT_LOW_SPEED_LIMIT, 100L);  // bytes a second
        curl_multi_add_handle(multi_.get(), easy_.get());
    }

    bool go_on() {
        if (!multi_) begin();
        int left = 0;
        curl_multi_poll(multi_.get(), nullptr, 0, 1, nullptr);
        curl_multi_perform(multi_.get(), &left);
        const CURLMsg* const end = curl_multi_info_read(multi_.get(), &left);
        if (end == nullptr) return true;
        long status = 0;
        curl_easy_getinfo(easy_.get(), CURLINFO_RESPONSE_CODE, &status);
        reply_.status = static_cast<int>(status);
        if (const CURLcode result = end->data.result; result != CURLE_OK)
            reply_ = {0, result == CURLE_WRITE_ERROR ? "its answer is too long" : curl_easy_strerror(result)};
        is_done_ = true;
        return false;
    }

    HttpRequest request_;
    HttpReply reply_;
    std::atomic<bool> is_done_ = false;
    std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers_{nullptr, curl_slist_free_all};
    std::unique_ptr<CURLM, decltype(&curl_multi_cleanup)> multi_{nullptr, curl_multi_cleanup};
    std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> easy_{nullptr, curl_easy_cleanup};
    WorkerQueue queue_{0};  // The queue is the last member, so that it ends first.
};

}  // namespace

std::unique_ptr<Exchange> start_exchange(HttpRequest request) {
    return std::make_unique<CurlExchange>(std::move(request));
}

}  // namespace scree
