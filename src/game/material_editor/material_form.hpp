#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "material_names.hpp"
#include "rect.hpp"

namespace scree {

// How the material editor is being looked at. The draft itself is the MaterialEditor's, and so outlives any
// dialog that pushes this one aside.
struct MaterialForm {
    enum class Tab : std::uint8_t { Look, Matter, Heat, Reactions, Movement };

    Tab tab = Tab::Look;
    std::string search{};       // among the materials to start from
    std::string list_search{};  // in the open drop-down
    int list_cursor = 0;
    std::size_t shade = 0;  // the colour of the ramp that the picker holds
    bool recolours_all = true;
    std::vector<Colour> ramp_at_rest{};  // as it was before the picker was taken hold of
    std::string pen = "@";               // what a click puts in a rule's picture
    std::string pen_name = "stone";      // the material or tag that the last pen offers
    std::optional<Aspect> to_reveal{};   // until it has been scrolled to
    std::optional<Point> stroke{};       // the proving ground's cell that the pointer last drew at
    bool is_fresh = true;                // until the first field has taken the keyboard
    // Where each control was last drawn, in pixels, by such a name as "rule 0/before/4".
    std::map<std::string, Rect, std::less<>> places{};
};

}  // namespace scree
