#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "material_names.hpp"
#include "rect.hpp"

namespace scree {

// Holds the view state of the material editor's dialog. MaterialEditor owns the draft, which so outlives any
// dialog that pushes this one aside.
struct MaterialForm {
    enum class Tab : std::uint8_t { Look, Matter, Heat, Reactions, Movement };

    Tab tab = Tab::Look;
    std::string search{};       // This text filters the materials to start from.
    std::string list_search{};  // This text filters the open drop-down.
    int list_cursor = 0;
    std::size_t shade = 0;  // The picker holds this colour of the ramp.
    bool recolours_all = true;
    std::vector<Colour> ramp_at_rest{};  // The ramp was like this before the picker was dragged.
    std::string pen = "@";               // A click puts this in a rule's picture.
    std::string pen_name = "stone";      // The last pen offers this material or tag.
    std::optional<Aspect> to_reveal{};   // The form has yet to scroll to this part.
    std::optional<Point> stroke{};       // The pointer last drew at this cell of the preview world.
    bool is_fresh = true;                // The first field has yet to take the keyboard.
    // Records where each control was last drawn, in pixels, by such a name as "rule 0/before/4".
    std::map<std::string, Rect, std::less<>> places{};
};

}  // namespace scree
