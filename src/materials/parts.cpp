#include "parts.hpp"

#include "behaviour_table.hpp"

namespace scree {

PartKind part_kind_of(const Material& material) {
    PartKind kind = describe(material.behaviour).part;
    if (kind.has_rate) kind.dial->usual = material.pace;
    // A material with a lifetime keeps its age in the life plane, so its dial is fixed at the usual value.
    if (kind.dial && material.lifetime > 0)
        kind.dial = Dial{kind.dial->name, kind.dial->unit, kind.dial->usual, 1, 0, kind.dial->usual};
    return kind;
}

}  // namespace scree
