#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace scree::test {

// One of Scree's readers, as a fuzzer sees it. An input is a file with its compression and checksums taken
// off, since no mutation would get past them; `feed` puts them back on.
struct Reader {
    std::string_view name;
    std::vector<std::string> (*seeds)();
    // A refusal is an Error. A world that is accepted must step, draw and save; if not, this aborts.
    void (*feed)(std::string_view input);
    bool is_text;
};

std::span<const Reader> readers();

}  // namespace scree::test
