#pragma once

#include "report.hpp"
#include "scree/files.hpp"

// A reader for each of the other games. Those that return nothing have found the file to be another's.
namespace scree {

struct Imported {
    Sandbox sandbox;
    ImportReport report;
};

std::optional<Imported> read_powder_toy(std::string_view bytes, std::string_view name,
                                        const LoadOptions& options);
std::optional<Imported> read_sandboxels(std::string_view text, const LoadOptions& options);

// Whether the pixels are cells, and not colours.
bool is_sandspiel_data(const Picture& picture);
Imported read_sandspiel(const Picture& data, const LoadOptions& options);

}  // namespace scree
