// This file holds the parts of Subprocess that every platform shares.
#include "subprocess.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

namespace scree {
namespace {

std::size_t length_of(std::FILE* file) {
    struct stat status {};
    return fstat(fileno(file), &status) == 0 ? static_cast<std::size_t>(status.st_size) : 0;
}

std::string start_of(std::FILE* file, std::size_t most) {
    std::string bytes(std::min(length_of(file), most), '\0');
    std::rewind(file);
    if (std::fread(bytes.data(), 1, bytes.size(), file) != bytes.size())
        throw Error("cannot read a temporary file");
    return bytes;
}

}  // namespace

Error Subprocess::failure_to_start(std::error_code cause) const {
    return Error(fmt::format("cannot start {}: {}", name_, cause.message()));
}

void Subprocess::give_up_if_stopped() const {
    if (stop_.stop_requested()) throw Error(fmt::format("{} was stopped", name_));
}

void Subprocess::check_status(long long status) const {
    if (status == 0) return;
    const std::string complaints = start_of(complaints_.get(), 200);
    const std::string first = complaints.substr(0, complaints.find_first_of("\r\n"));
    throw Error(fmt::format("{} failed with status {}{}{}", name_, status, first.empty() ? "" : ": ", first));
}

void Subprocess::fail_as_unread() {
    wait();
    throw Error(fmt::format("{} ended before it had read everything", name_));
}

std::string Subprocess::finish(std::size_t most_bytes) {
    wait();
    return start_of(output_.get(), most_bytes);
}

std::uintmax_t Subprocess::output_bytes() const {
    return length_of(output_.get());
}

}  // namespace scree
