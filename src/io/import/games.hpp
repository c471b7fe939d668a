#pragma once

#include "report.hpp"
#include "scree/files.hpp"

// Each of the other games has a reader here. A reader returns nothing if the file is not that game's.
namespace scree {

struct Imported {
    Sandbox sandbox;
    ImportReport report;
};

std::optional<Imported> read_powder_toy(std::string_view bytes, std::string_view name,
                                        const LoadOptions& options);
std::optional<Imported> read_sandboxels(std::string_view text, const LoadOptions& options);

// Returns whether the pixels encode Sandspiel's cells rather than colours.
bool is_sandspiel_data(const Picture& picture);
Imported read_sandspiel(const Picture& data, const LoadOptions& options);

}  // namespace scree
