#include "url.hpp"

#include <fmt/core.h>

#include <cctype>

namespace scree {

std::string percent_encoded(std::string_view text) {
    std::string encoded;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        encoded += byte < 128 && (std::isalnum(byte) != 0 || letter == '_') ? std::string{letter}
                                                                            : fmt::format("%{:02X}", byte);
    }
    return encoded;
}

}  // namespace scree
