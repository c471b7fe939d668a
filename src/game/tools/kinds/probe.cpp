#include "tools/gestures.hpp"

namespace scree {
namespace {

std::unique_ptr<Gesture> press_probe(Game& game, bool right_button) {
    constexpr float slack = 8;  // A click may miss a probe by so many pixels.
    if (const Point cell = game.editor.pointer(); game.world.size().contains(cell))
        game.probes.pin_or_remove(cell, static_cast<int>(slack / game.camera.viewport().scale()),
                                  right_button, game.world.sandbox());
    return nullptr;
}

}  // namespace

constinit const Tool tool::probe{
    .name = "probe",
    .label = "Probe",
    .shortcut = shift('p'),
    .icon = "\uf201",
    .hint = "Click a cell to graph its temperature, pressure and charge. Click a probe to remove it.",
    .uses_right_button = true,
    .press = press_probe,
};

}  // namespace scree
