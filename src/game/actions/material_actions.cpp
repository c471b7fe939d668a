#include "material_actions.hpp"

namespace scree {
namespace {

const Material* material_in_hand(const Game& game) {
    return find_material(game.world.catalogue(), game.tools.material);
}

}  // namespace

void add_material_actions(ActionList& list) {
    list.add("material.invent", "Invent a material…", ctrl_shift('n'),
             [](Game& game) { game.material_editor.browse(); });
    list.group();
    const auto open = [&](const char* name, const char* label, Shortcut shortcut, Origin origin) {
        list.add(
            name, label, shortcut,
            [origin](Game& game) { game.material_editor.open(*material_in_hand(game), origin); },
            [origin](const Game& game) {
                const Material* material = material_in_hand(game);
                return material != nullptr &&
                       (origin == Origin::Copy || game.material_editor.origin_of(*material) == origin);
            });
    };
    open("material.copy", "Start from the chosen material…", {}, Origin::Copy);
    open("material.edit", "Edit the chosen material…", ctrl_shift('m'), Origin::Own);
    open("material.keep", "Keep the chosen material…", {}, Origin::Scene);
}

}  // namespace scree
