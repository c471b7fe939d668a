#pragma once

#include <functional>

#include "library.hpp"
#include "material_table.hpp"

namespace scree {

class Game;

// Moves cells in and out of the world: by copying, by share codes and by the stamp library.
class Clipboard {
public:
    // The window connects this to the desktop's clipboard.
    struct System {
        std::function<std::string()> read = [] { return std::string(); };
        std::function<void(const std::string&)> write = [](const std::string&) {};
    };

    explicit Clipboard(Game& game) : game_(game) {}

    void copy();
    // Takes up what was copied last, whether cells or a share code.
    void paste();
    // Copies a code for the selection, or else for the scene.
    void copy_share_code() { copy_code({}); }
    // Copies the address of the game in a browser, with that code after it.
    void copy_link();
    void open_share_code(const std::string& text);
    void save_stamp(const std::string& name);
    void take_stamp(const LibraryItem& item);
    // Puts all of that world into the player's hand. If it cannot, it says why under the heading, and returns
    // false.
    bool hold(const Sandbox& stamp, const std::string& heading);

    System system;

private:
    void copy_code(const std::string& site);
    bool hold(const Stamp& stamp, const MaterialTable& materials, const std::string& heading);
    [[nodiscard]] Sandbox selection_as_world() const;

    Game& game_;
    Stamp copied_;
    std::shared_ptr<const MaterialTable> copied_materials_;
    std::string outdated_;  // The desktop's clipboard held this text when the cells were copied.
};

}  // namespace scree
