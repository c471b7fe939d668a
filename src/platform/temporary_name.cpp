#include <fmt/core.h>

#include <random>

#include "raw_files.hpp"

namespace scree {

TemporaryName::TemporaryName()
    : path(std::filesystem::temp_directory_path() / fmt::format("scree-{:08x}.tmp", std::random_device{}())) {
}

TemporaryName::~TemporaryName() {
    std::error_code absent;
    std::filesystem::remove(path, absent);
}

}  // namespace scree
