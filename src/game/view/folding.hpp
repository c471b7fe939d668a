#pragma once

namespace scree {

class Game;

// Says which parts of the window are cut down to the essentials. The simple layout unfolds a part for as long
// as the player uses something that only that part shows.
struct Folding {
    static Folding of(const Game& game);

    bool tools = false;       // One bar stands for the menus, the timeline, the tools and their options.
    bool materials = false;   // A few big tiles stand for the palette.
    bool everything = false;  // The world has the window to itself.
    bool is_astray = false;   // The layout is simple, but a tool or a speed has unfolded the tools.
};

// Chooses between the simple layout and the full one. Folding puts down whatever would unfold it again.
void set_simple(Game& game, bool simple);

}  // namespace scree
