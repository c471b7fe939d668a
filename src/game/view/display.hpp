#pragma once

#include "views.hpp"

namespace scree {

enum class SidePanel : std::uint8_t { None, Script, Puzzle };

// A small window has room for one of these at a time.
enum class Drawer : std::uint8_t { None, Materials, Tools };

// Says what the window shows, as far as that is not kept in the preferences.
struct Display {
    View view = View::Normal;
    bool finding = false;  // The chosen material stands out.
    bool show_panels = true;
    bool show_all_materials = false;  // A search has unfolded the palette of the simple layout.
    bool show_encyclopedia = false;
    bool show_discoveries = false;           // The encyclopedia is open at its log.
    SidePanel side_panel = SidePanel::None;  // It takes the place of the encyclopedia.
    Drawer drawer = Drawer::None;
    bool show_inspector = false;
    bool show_overlay = false;
    bool wants_search = false;  // The flag stays set until the search field has taken the keyboard.
};

}  // namespace scree
