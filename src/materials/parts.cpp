#include "parts.hpp"

#include <fmt/core.h>

#include "behaviour_table.hpp"
#include "scree/error.hpp"
#include "text.hpp"

namespace scree {

int key_number(std::string_view word) {
    const auto found = std::ranges::find(key_words, folded(word));
    if (found == key_words.end())
        throw Error(
            fmt::format("unknown key {}; there are a to z, 0 to 9, left, right, up, down, space and enter",
                        in_quotes(word)));
    return static_cast<int>(found - key_words.begin());
}

Facing facing_toward(Velocity way) {
    const auto along = [&](Point step) {
        return (step.x * way.x + step.y * way.y) / std::sqrt(step.x * step.x + step.y * step.y);
    };
    return static_cast<Facing>(std::ranges::max_element(facing_steps, {}, along) - facing_steps.begin());
}

PartKind part_kind_of(const Material& material) {
    PartKind kind = describe(material.behaviour).part;
    if (kind.has_rate) kind.dial->usual = material.pace;
    // A material with a lifetime keeps its age in the life plane, so its dial is fixed at the usual value.
    if (kind.dial && material.lifetime > 0)
        kind.dial = Dial{kind.dial->name, kind.dial->unit, kind.dial->usual, 1, 0, kind.dial->usual};
    return kind;
}

}  // namespace scree
