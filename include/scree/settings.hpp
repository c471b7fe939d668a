#pragma once

#include <cstdint>
#include <optional>

namespace scree {

enum class Edges : std::uint8_t {
    Solid,
    Open,  // what leaves is gone
};

// The laws of one world.
struct Settings {
    Edges edges = Edges::Solid;

    friend bool operator==(const Settings&, const Settings&) = default;
};

// Changes only the settings that it names.
struct SettingsChange {
    std::optional<Edges> edges{};

    friend bool operator==(const SettingsChange&, const SettingsChange&) = default;
};

enum class Kernel : std::uint8_t {
    Auto,      // the widest vectors that this processor has
    Portable,  // one cell at a time
};

// These change speed, never the result.
struct Tuning {
    int threads = 1;
    Kernel kernel = Kernel::Auto;
    bool sleep = true;
};

}  // namespace scree
