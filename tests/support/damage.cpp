#include "damage.hpp"

#include "foreign.hpp"
#include "save/save_file.hpp"

namespace scree::test {

std::string damaged(std::string bytes, Random& random) {
    for (int blows = random.between(1, 3); blows > 0; --blows) {
        const auto place = static_cast<std::size_t>(random.between(0, static_cast<int>(bytes.size()) - 1));
        switch (random.between(0, 3)) {
            case 0: bytes.erase(place, 1); break;
            case 1: bytes.insert(place, bytes.substr(place, 4)); break;
            default: bytes[place] = static_cast<char>(random.between(0, 255));
        }
    }
    return bytes;
}

int count_refusals(int files, const std::function<std::string(Random&)>& make) {
    const LoadOptions options;
    int refused = 0;
    for (int seed = 0; seed < files; ++seed) {
        CAPTURE(seed);
        Random random(static_cast<std::uint64_t>(seed));
        std::optional<Loaded> loaded;
        try {
            loaded = imported(make(random), options);
        } catch (const Error&) {
            ++refused;
            continue;
        }
        run_ticks(loaded->sandbox, 2);
        REQUIRE(imported(write_save(loaded->sandbox), options).sandbox.hash() == loaded->sandbox.hash());
    }
    return refused;
}

}  // namespace scree::test
