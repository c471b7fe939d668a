// Draws the settings of the tool in hand.
#include <fmt/core.h>

#include <cmath>

#include "panels.hpp"

namespace scree {
namespace {

void next_group() {
    ImGui::SameLine(0, px(6));
    ImGui::Dummy({1, ImGui::GetFrameHeight()});
    fill(item_area().grown({0, -whole_px(5)}), theme().pressed);
    ImGui::SameLine(0, px(6));
}

void hint(std::string_view text) {
    ImGui::AlignTextToFramePadding();
    label(text, theme().faint);
}

void size_slider(int& cells, int most, int step, const std::string& text) {
    ImGui::SetNextItemWidth(px(80));
    number_slider("size", cells,
                  {1, static_cast<double>(most), static_cast<double>(step), SliderScale::Curve::SquareRoot},
                  text);
    tooltip("Size, in cells", fmt::format("The wheel, or {} and {}. Double-click to type it.",
                                          describe(action("shape.smaller").shortcut),
                                          describe(action("shape.larger").shortcut)));
}

void size_options(Game& game) {
    Toolbox& tools = game.tools;
    if (tools.has_radius()) {
        int across = 2 * tools.radius + 1;
        size_slider(across, 2 * Toolbox::most_radius + 1, 2, fmt::format("Size {}", across));
        tools.radius = across / 2;
        if (!tools.tool->has_tip_shape) return;
        ImGui::SameLine(0, px(4));
        action_row(game, {{tools.tip == Tip::Round ? icon::round : icon::square, "shape.square"}});
    } else {
        ImGui::BeginDisabled(!tools.outline);
        size_slider(tools.thickness, Toolbox::most_radius, 1,
                    tools.outline ? fmt::format("Wall {}", tools.thickness) : "Filled");
        ImGui::EndDisabled();
        ImGui::SameLine(0, px(4));
        action_row(game, {{icon::box, "shape.outline"}});
    }
}

// Says what the next stroke will paint over, whether that was chosen or suits the material.
std::string over_in_words(const Game& game) {
    const Toolbox& tools = game.tools;
    if (game.editor.held())
        return tools.over == Over::Empty        ? "Into gaps"
               : tools.over == Over::Everything ? "Over all"
                                                : "On top";
    if (tools.over == Over::One)
        return tools.replaced.empty() ? "Replace one" : "Only " + material_word(tools.replaced);
    const bool into_gaps = tools.mix_ink(false, game.world.materials(), empty_id).over == open_cells;
    return into_gaps ? "Into gaps" : "Over all";
}

void over_picker(Game& game, std::span<const std::string_view> present) {
    Toolbox& tools = game.tools;
    ImGui::SetNextItemWidth(px(100));
    const ImVec2 at = shifted(ImGui::GetCursorScreenPos(), px(10), ImGui::GetStyle().FramePadding.y);
    ImGui::SetNextWindowSizeConstraints(px(300, 0), px(300, 400));
    if (ImGui::BeginCombo("##over", "", ImGuiComboFlags_NoArrowButton)) {
        const auto option = [&](const std::string& text, Over over, const std::string& replaced) {
            if (!list_row(text, tools.over == over && (over != Over::One || tools.replaced == replaced)))
                return;
            tools.over = over;
            tools.replaced = replaced;
        };
        option("Solids over all, the rest into gaps", Over::Usual, "");
        option("Over everything", Over::Everything, "");
        option("Into gaps only: empty cells and gas", Over::Empty, "");
        option("Replace what the stroke starts on", Over::One, "");
        for (const std::string_view name : present)
            option("Replace " + material_word(name), Over::One, std::string(name));
        ImGui::EndCombo();
    }
    draw_text_within(at, px(86), over_in_words(game),
                     tools.over == Over::Usual ? theme().text : theme().accent_text);
    tooltip("What may be painted over");
}

// A part's own settings follow the toggle, and then a narrow window has room only for an icon.
void loose_toggle(Game& game, bool has_settings) {
    constexpr std::string_view meaning = "The shape lands as a rigid body, which falls, floats and tumbles.";
    if (has_settings && ImGui::GetContentRegionAvail().x < px(170))
        return action_row(game, {{icon::cube, "body.loose", meaning}});
    action_button(game, "Loose", "body.loose", meaning);
}

void ink_options(Game& game, std::span<const std::string_view> present) {
    Toolbox& tools = game.tools;
    action_row(game, ink_buttons);
    next_group();
    if (tools.tool->sizing != Tool::Sizing::None) {
        size_options(game);
        next_group();
    }
    over_picker(game, present);
    next_group();
    action_row(game, {{icon::across, "shape.mirror_across"},
                      {icon::upright, "shape.mirror_down"},
                      {icon::grid, "view.grid"},
                      {icon::magnet, "shape.snap"}});
    const MaterialIndex& materials = game.world.materials();
    const bool faces = tools.ink == InkKind::Material && action("shape.facing").is_possible(game);
    const bool pours =
        tools.ink == InkKind::Material && materials.named(tools.material).behaviour == Behaviour::Spout;
    if (tools.can_be_a_body(materials)) {
        next_group();
        loose_toggle(game, faces || pours);
    }
    if (tools.ink == InkKind::Hold) {
        next_group();
        ImGui::SetNextItemWidth(px(78));
        temperature_field("##hold", tools.held_temperature);
    } else if (faces) {
        next_group();
        if (ImGui::GetContentRegionAvail().x > px(76)) {
            hint("Faces");
            ImGui::SameLine(0, px(2));
        }
        const Facing facing = tools.painted_facing(materials);
        action_row(game, {{icon::facings[static_cast<std::size_t>(facing)], "shape.facing"}});
    } else if (pours) {
        next_group();
        const float room = std::max(ImGui::GetContentRegionAvail().x, 1.F);
        ImGui::Dummy({room, ImGui::GetFrameHeight()});
        draw_text_within(shifted(ImGui::GetItemRectMin(), 0, ImGui::GetStyle().FramePadding.y), room,
                         "Pours " + material_word(tools.sample.of.value_or(tools.last_poured)),
                         theme().faint);
        tooltip("What the spout pours",
                "The last powder, liquid or gas that you picked. Interact changes it later.");
    }
}

// Draws the options for a mode that allows few of the inks.
void plain_ink_options(Game& game, std::string_view advice) {
    action_row(game,
               {{icon::cubes, "ink.material"}, {icon::eraser, "ink.erase", "Or use the right button."}});
    next_group();
    size_options(game);
    next_group();
    action_row(game, {{icon::grid, "view.grid"}, {icon::magnet, "shape.snap"}});
    next_group();
    hint(advice);
}

void selection_options(Game& game, std::span<const std::string_view> present) {
    action_row(game, {{icon::cut, "edit.cut"},
                      {icon::copy, "edit.copy"},
                      {icon::paste, "edit.paste"},
                      {icon::bin, "edit.delete"}});
    next_group();
    action_row(game, {{icon::undo, "edit.rotate_back"},
                      {icon::redo, "edit.rotate"},
                      {icon::across, "edit.flip_across"},
                      {icon::upright, "edit.flip_down"},
                      {icon::crop, "world.crop"}});
    next_group();
    action_row(game, {{icon::stamps, "edit.stamps"}, {icon::save, "edit.save_stamp"}});
    next_group();
    action_row(game, {{icon::grid, "view.grid"}, {icon::magnet, "shape.snap"}});
    next_group();
    if (game.editor.held()) {
        over_picker(game, present);
        ImGui::SameLine();
        return hint("Click, or Shift+click for several.");
    }
    action_row(game, {{icon::cube, "body.loosen", "Its solids become rigid bodies."},
                      {icon::anchor, "body.fix", "Its bodies become terrain."}});
    next_group();
    hint(game.editor.selection.area() ? "Drag it, or nudge it with the arrow keys."
                                      : "Drag a box to select cells.");
}

void motor_options(Game& game) {
    constexpr double slowest = 0.05;
    Toolbox& tools = game.tools;
    ImGui::SetNextItemWidth(px(112));
    number_slider("speed", tools.motor_speed,
                  {slowest, limits::spin.most, slowest, SliderScale::Curve::SquareRoot},
                  fmt::format("{:.2f} turns/s", tools.motor_speed));
    tooltip("Speed", "Of the next motor, while it has power. Double-click to type it.");
    ImGui::SameLine(0, px(4));
    if (icon_button(tools.motor_clockwise ? icon::redo : icon::undo, false, ImGui::GetFrameHeight()))
        action("joint.clockwise").run(game);
    tooltip(tools.motor_clockwise ? "Clockwise" : "Anticlockwise",
            describe(action("joint.clockwise").shortcut) + " reverses it.");
}

void joint_options(Game& game) {
    struct Kind {
        const char* action;
        const char* meaning;
        const char* how;
    };
    constexpr std::array<Kind, 11> kinds{{
        {"joint.pin", "Lets a body turn about a point of the backdrop.",
         "Click a body. The right button removes a joint."},
        {"joint.hinge", "Lets a body turn about another, or the backdrop.",
         "Click where two bodies meet, or drag from one to the other."},
        {"joint.rope", "Keeps its ends from moving further apart.", "Drag from a body to where it is tied."},
        {"joint.motor", "Turns a body while its key is down or its terminal has power.",
         "Click a wheel's hinge, or drag from its hub to a body or a wire."},
        {"joint.generator", "Sends pulses to its terminal as a body turns.", "Drag from the axle to a wire."},
        {"joint.slider", "Keeps a body on a straight track.", "Drag from the body to one end of the track."},
        {"joint.spring", "Pushes and pulls toward its length.", "Drag from a body to where it is fastened."},
        {"joint.weld", "Fixes a body to another, or to the backdrop.",
         "Click where two bodies meet, or drag from one to the other."},
        {"joint.gear", "Makes two wheels turn each other.",
         "Drag from one wheel to another. Each needs an axle."},
        {"joint.pulley", "Hangs two loads on one rope, over two wheels.", "Drag from one load to the other."},
        {"joint.rod", "Keeps its ends at one distance, as in a crank.",
         "Drag from a body to where it is fastened."},
    }};
    // The common kinds have buttons, and the rest are in a list.
    constexpr std::size_t common = 5;
    for (const Kind& kind : std::span(kinds).first(common)) {
        action_button(game, action(kind.action).label.c_str(), kind.action, kind.meaning);
        ImGui::SameLine(0, px(4));
    }
    const auto chosen = static_cast<std::size_t>(game.tools.joint) - 1;
    if (button(chosen < common ? "More…" : action(kinds[chosen].action).label.c_str(), chosen >= common))
        ImGui::OpenPopup("more joints");
    if (ImGui::BeginPopup("more joints")) {
        for (const Kind& kind : std::span(kinds).subspan(common)) {
            if (ImGui::MenuItem(action(kind.action).label.c_str())) action(kind.action).run(game);
            tooltip(action(kind.action).label, kind.meaning);
        }
        ImGui::EndPopup();
    }
    next_group();
    if (game.tools.joint == JointKind::Motor) {
        motor_options(game);
        next_group();
    }
    hint(kinds[chosen].how);
}

}  // namespace

void options_bar(Game& game, Rect area, std::span<const std::string_view> present, std::string_view advice) {
    begin_panel("options", area, px(7, 5),
                theme().is_compact ? ImGuiWindowFlags_HorizontalScrollbar : no_scrolling);
    const Tool& in_hand = *game.tools.tool;
    switch (in_hand.options) {
        case Tool::Options::Ink:
            game.mode().rules().is_free ? ink_options(game, present) : plain_ink_options(game, advice);
            break;
        case Tool::Options::Selection: selection_options(game, present); break;
        case Tool::Options::Joints: joint_options(game); break;
        case Tool::Options::Size:
            size_options(game);
            next_group();
            [[fallthrough]];
        case Tool::Options::Hint: hint(in_hand.hint); break;
    }
    ImGui::End();
}

}  // namespace scree
