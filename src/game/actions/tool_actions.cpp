#include "tool_actions.hpp"

#include <fmt/core.h>

#include "names.hpp"

namespace scree {

void add_tool_actions(ActionList& list) {
    for (const Tool* const each : tool::all) {
        if (each->starts_group) list.group();
        list.add(fmt::format("tool.{}", each->name), each->label, each->shortcut,
                 [each](Game& game) {
                     game.editor.put_away();
                     game.tools.choose(*each);
                 })
            .on = [each](const Game& game) { return game.tools.tool == each; };
    }

    list.repeating("shape.smaller", "Smaller brush", {'['}, [](Game& game) { game.tools.resize(-1); });
    list.repeating("shape.larger", "Larger brush", {']'}, [](Game& game) { game.tools.resize(1); });
    list.add("shape.square", "Square tip", {'q'},
             [](Game& game) { game.tools.tip = game.tools.tip == Tip::Round ? Tip::Square : Tip::Round; })
        .on = [](const Game& game) { return game.tools.tip == Tip::Square; };
    const auto faces = [](const Game& game) {
        return part_kind_of(game.world.materials().named(game.tools.material)).facings > 0;
    };
    list.add(
        "shape.facing", "Turn the part to be painted", shift('f'),
        [](Game& game) { game.tools.turn_facing(1, game.world.materials()); }, faces);
    list.toggle(
        "shape.outline", "Outline only", shift('o'), [](auto& game) -> auto& { return game.tools.outline; });
    list.group();
    list.toggle(
        "shape.mirror_across", "Mirror left and right", shift('m'),
        [](auto& game) -> auto& { return game.tools.mirror_across; });
    list.toggle(
        "shape.mirror_down", "Mirror top and bottom", ctrl('m'),
        [](auto& game) -> auto& { return game.tools.mirror_down; });
    list.toggle(
        "shape.snap", "Snap to the grid", ctrl_shift('g'),
        [](auto& game) -> auto& { return game.preferences.snap; });
}

void add_ink_actions(ActionList& list) {
    // A second press goes back to the material.
    const auto ink = [&](const char* name, const char* label, Shortcut shortcut, InkKind which) {
        const auto is_on = [which](const Game& game) { return game.tools.ink == which; };
        list.add(name, label, shortcut,
                 [=](Game& game) {
                     game.tools.choose(is_on(game) && game.tools.draws() ? InkKind::Material : which);
                 })
            .on = is_on;
    };
    ink("ink.material", "Material", {}, InkKind::Material);
    ink("ink.erase", "Eraser", {'e'}, InkKind::Erase);
    ink("ink.heat", "Heat", {'w'}, InkKind::Heat);
    ink("ink.cool", "Cool", {'c'}, InkKind::Cool);
    ink("ink.hold", "Hold a temperature", {'t'}, InkKind::Hold);
    ink("ink.crush", "Crush", {'x'}, InkKind::Crush);
    ink("ink.pressure", "Pressure", shift('a'), InkKind::Pressure);
    ink("ink.vacuum", "Vacuum", shift('c'), InkKind::Vacuum);
    ink("ink.spark", "Spark", shift('s'), InkKind::Spark);
    ink("ink.colour", "Decoration colour", {'d'}, InkKind::Decorate);
    ink("ink.uncolour", "Decoration eraser", shift('d'), InkKind::Undecorate);
    list.group();
    const auto over = [&](const char* name, const char* label, Shortcut shortcut, Over which) {
        const auto is_on = [which](const Game& game) { return game.tools.over == which; };
        list.add(name, label, shortcut,
                 [=](Game& game) { game.tools.over = is_on(game) ? Over::Usual : which; })
            .on = is_on;
    };
    over("ink.over_usual", "Paint as suits the material", {}, Over::Usual);
    over("ink.over_all", "Paint over everything", {'r'}, Over::Everything);
    over("ink.over_empty", "Paint into empty space only", shift('e'), Over::Empty);
    over("ink.over_one", "Replace one material", shift('r'), Over::One);
    list.group();
    list.add("ink.search", "Search the materials", ctrl('f'), [](Game& game) {
        game.display.wants_search = game.display.show_panels = game.display.show_all_materials = true;
        game.tools.choose(InkKind::Material);
    });

    for (std::size_t index = 0; index < Palette::basics.size(); ++index) {
        const std::string_view name = Palette::basics[index];
        list.add(
            fmt::format("basic.{}", name), capitalised(name),
            {static_cast<Key>('0' + (index + 1) % 10), false, index >= 10},
            [name](Game& game) { game.tools.pick(name); },
            [name](const Game& game) { return game.world.materials().has(name); });
    }
}

}  // namespace scree
