// A page cannot start other programs.
#include "subprocess.hpp"

namespace scree {

struct Subprocess::Running {};

std::optional<std::filesystem::path> find_program(std::string_view /*name*/) {
    return std::nullopt;
}

Subprocess::Subprocess(const std::filesystem::path& program, std::vector<std::string> /*arguments*/,
                       std::stop_token stop)
    : name_(program.filename().string()), stop_(std::move(stop)) {
    throw failure_to_start(std::make_error_code(std::errc::not_supported));
}

Subprocess::~Subprocess() = default;
void Subprocess::feed(std::span<const std::byte> /*bytes*/) {}
void Subprocess::wait() {}

}  // namespace scree
