#pragma once

#include <map>
#include <string>
#include <vector>

namespace scree::gallery {

struct Request {
    // These return an empty text for what was not sent. Headers are named in lower case.
    [[nodiscard]] std::string header(const std::string& name) const { return value_in(headers, name); }
    [[nodiscard]] std::string argument(const std::string& name) const { return value_in(arguments, name); }

    std::string method;
    std::string path;
    std::string peer;  // The connection comes from this address.
    std::map<std::string, std::string> headers{};
    std::map<std::string, std::string> arguments{};
    std::string body{};

private:
    static std::string value_in(const std::map<std::string, std::string>& values, const std::string& name) {
        const auto found = values.find(name);
        return found == values.end() ? "" : found->second;
    }
};

struct Reply {
    unsigned status = 200;
    std::string type{};
    std::string body{};
    std::vector<std::pair<std::string, std::string>> headers{};
};

Reply error_reply(unsigned status, const std::string& cause);

}  // namespace scree::gallery
