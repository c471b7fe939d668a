#include <fmt/core.h>

#include "tools/gestures.hpp"

namespace scree {
namespace {

std::unique_ptr<Gesture> press_sign(Game& game, bool right_button) {
    const Point cell = game.editor.pointer();
    const std::vector<Sign>& signs = game.world.signs();
    const auto found = std::ranges::find(signs, cell, &Sign::at);
    const bool is_new = found == signs.end();
    game.preferences.signs = true;
    if (right_button) {
        if (!is_new) game.world.edit("Remove a sign", Sign{cell, ""});
    } else if (is_new && signs.size() == limits::signs) {
        game.notices.reply(fmt::format("A world holds {} signs at most.", limits::signs));
    } else if (game.world.size().contains(cell)) {
        game.dialogs.show(SignForm{is_new ? Sign{cell, ""} : *found, is_new});
    }
    return nullptr;
}

}  // namespace

constinit const Tool tool::sign{
    .name = "sign",
    .label = "Sign",
    .shortcut = shift('t'),
    .icon = "\uf277",
    .hint = "Click to write a sign, or on one to change it. The right button removes it.",
    .uses_right_button = true,
    .press = press_sign,
};

}  // namespace scree
