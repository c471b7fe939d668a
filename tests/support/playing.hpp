#pragma once

#include "actions/actions.hpp"
#include "modes/hourglass_mode.hpp"
#include "modes/puzzle_mode.hpp"
#include "testing.hpp"

namespace scree::test {

inline void box(Game& game, Point from, Point to, const std::string& material) {
    game.world.edit("Paint", Paint{Box{from, to}, {.material = material}});
}

// A game without a window, on an empty world.
struct Playing {
    Playing() { game.files.new_world({60, 40}); }

    void run(std::string_view name) { action(name).run(game); }
    void drag(Point from, Point to) {
        game.editor.press(from, false, false);
        game.editor.move(to, false);
        game.editor.release();
    }
    void dab(Point at) { drag(at, at); }
    template <class Kind>
    bool shows() {
        return std::holds_alternative<Kind>(game.dialogs.current());
    }
    void type_and_accept(const std::string& name) {
        auto& chooser = std::get<FileChooser>(game.dialogs.current());
        chooser.name = name;
        if (const auto file = chooser.accept()) game.files.use_chosen(*file);
    }

    TempFolder folder;
    Game game{{}};
};

}  // namespace scree::test
