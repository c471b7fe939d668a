#pragma once

#include "entry.hpp"
#include "scree/sandbox.hpp"

// A stranger's file is read only in a process of its own.
namespace scree::gallery {

inline constexpr std::size_t most_upload_bytes = std::size_t{4} << 20;

struct Upload {
    Entry entry;  // Only its texts and marks are set.
    std::string thumbnail;
};

// Throws Refusal if the world has too much text.
Upload upload_of(const Sandbox& sandbox);
// Throws Refusal if the file is not a sound save, or takes too long or too much memory to read.
Upload check_upload(std::string_view save);
// This is the other process's side: it reads a save from standard input, and writes what it finds.
void report_on_upload();

}  // namespace scree::gallery
