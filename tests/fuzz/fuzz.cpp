// libFuzzer's way in: scree_fuzz --reader=NAME [-OPTION...] CORPUS, or FILE to try one input again.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "disk.hpp"
#include "readers.hpp"
#include "scree/error.hpp"
#include "worlds.hpp"

namespace scree::test {
namespace {

const Reader* reader = nullptr;

struct Token {
    std::size_t start;
    std::size_t length;
};

bool is_of_number(char letter) {
    return (letter >= '0' && letter <= '9') || letter == '.' || letter == '-';
}

// Numbers, or else what is between quotes.
std::vector<Token> tokens_of(std::string_view text, bool numbers) {
    std::vector<Token> tokens;
    for (std::size_t at = 0; at < text.size(); ++at) {
        std::size_t end = at;
        if (text[at] == '"' || text[at] == '\'') {
            end = std::min(text.find(text[at], at + 1), text.size());
            if (!numbers) tokens.push_back({at + 1, end - at - 1});
        } else if (is_of_number(text[at])) {
            while (end < text.size() && is_of_number(text[end])) ++end;
            if (numbers) tokens.push_back({at, end - at});
        }
        at = end;
    }
    return tokens;
}

// Changed bytes seldom leave JSON or TOML well formed. This does, and so reaches the checks beyond the
// parser.
std::string with_another_value(std::string text, Random& random) {
    static const Catalogue materials = builtin_materials();
    constexpr std::array edges{
        "0",      "1",        "-1",      "2",          "3",           "0.5",
        "1e-300", "-273",     "255",     "256",        "4096",        "10000",
        "65536",  "-1000000", "1000000", "2147483647", "-2147483648", "9007199254740991",
        "1e308"};
    const auto any = [&](const auto& list) {
        return list[static_cast<std::size_t>(random.between(0, static_cast<int>(list.size()) - 1))];
    };
    const bool numbers = random.between(0, 2) != 0;
    const std::vector<Token> tokens = tokens_of(text, numbers);
    if (tokens.empty()) return text;
    const Token other = any(tokens);
    const std::string value = random.between(0, 2) == 0 ? text.substr(other.start, other.length)
                              : numbers                 ? std::string(any(edges))
                                                        : any(materials).name;
    const Token changed = any(tokens);
    return text.replace(changed.start, changed.length, value);
}

}  // namespace

extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

int LLVMFuzzerInitialize(const int* count, char*** words) {
    const std::vector<std::string> arguments(*words, *words + *count);
    for (const Reader& each : readers()) {
        if (std::ranges::count(arguments, fmt::format("--reader={}", each.name)) > 0) reader = &each;
    }
    if (reader == nullptr) {
        for (const Reader& each : readers()) fmt::print(stderr, "Choose --reader={}\n", each.name);
        std::exit(2);
    }
    const std::filesystem::path corpus = arguments.back();
    if (std::filesystem::is_regular_file(corpus)) return 0;
    std::filesystem::create_directories(corpus);
    for (int number = 0; const std::string& seed : reader->seeds())
        write_file(corpus / fmt::format("seed-{}", number++), seed);
    return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
    Random random(seed);
    if (!reader->is_text || random.between(0, 1) == 0) return LLVMFuzzerMutate(data, size, room);
    return with_another_value({data, data + size}, random).copy(reinterpret_cast<char*>(data), room);
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        reader->feed({reinterpret_cast<const char*>(data), size});
    } catch (const Error&) {
        // Refused, as most are.
    }
    return 0;
}
}

}  // namespace scree::test
