#include <fmt/core.h>

#include "bodies/joints.hpp"
#include "dialogs.hpp"
#include "names.hpp"

namespace scree {
namespace {

std::string word_for_key(int key) {
    return key == 0 ? "" : std::string(key_words[static_cast<std::size_t>(key - 1)]);
}

bool key_row(const char* name, int& key) {
    const auto title = [](int each) { return each == 0 ? "None" : capitalised(word_for_key(each)); };
    form_row(name);
    const int before = key;
    if (!ImGui::BeginCombo(fmt::format("##{}", name).c_str(), title(key).c_str())) return false;
    for (int turn = 0; turn <= last_key + 1; ++turn) {
        const int each = turn == 0 ? 0 : (turn + 35) % (last_key + 1) + 1;  // The arrows come first.
        if (ImGui::Selectable(title(each).c_str(), each == before)) key = each;
    }
    ImGui::EndCombo();
    return key != before;
}

// The slider sets the size of the value, and leaves its sign.
bool size_row(const char* name, float& value, limits::Range range, std::string_view unit, float scale = 1) {
    form_row(name);
    double size = std::abs(value / scale);
    if (!number_slider(name, size, {range.least, range.most, 0, SliderScale::Curve::SquareRoot},
                       fmt::format("{:.3g} {}", size, unit)))
        return false;
    value = std::copysign(static_cast<float>(size), value) * scale;
    return true;
}

bool reverse_button(float& value) {
    const bool is_clicked = button("Reverse");
    if (is_clicked) value = -value;
    return is_clicked;
}

}  // namespace

void show_dialog(Game& game, JointForm& form) {
    Joint& joint = form.joint;
    heading(capitalised(joint_names.of(joint.kind)));
    const Join unchanged{.kind = joint.kind, .at = {}, .edit = true};
    Join change = unchanged;
    if (joint.kind == JointKind::Motor) {
        const bool has_new_speed =
            size_row("Speed", joint.spin, {0.05, limits::spin.most}, "turns/s", one_turn_a_second);
        if (reverse_button(joint.spin) || has_new_speed)
            change.spin =
                std::clamp<double>(joint.spin / one_turn_a_second, limits::spin.least, limits::spin.most);
        ImGui::SameLine();
        label(joint.spin > 0 ? "It turns clockwise." : "It turns anticlockwise.", theme().faint);
        if (key_row("Forward key", joint.key)) change.key = word_for_key(joint.key);
        if (key_row("Back key", joint.reverse_key)) change.reverse_key = word_for_key(joint.reverse_key);
        paragraph("It turns only while one of its keys is down, or its terminal has power.", theme().faint);
    } else if (joint.kind == JointKind::Gear) {
        const bool has_new_ratio = size_row("Ratio", joint.ratio, {0.1, 10}, "to 1");
        if (reverse_button(joint.ratio) || has_new_ratio) change.ratio = joint.ratio;
    } else if (needs_two_ends(joint.kind) && size_row("Length", joint.length, {1, 1000}, "cells")) {
        change.length = joint.length;
    }
    if (joint.kind == JointKind::Spring && size_row("Stiffness", joint.stiffness, {0.2, 12}, "swings/s"))
        change.stiffness = joint.stiffness;
    if (joint.second.body != no_body && ImGui::Checkbox("The two bodies may overlap", &joint.overlaps))
        change.overlap = joint.overlaps;
    if (change != unchanged) {
        game.answer([&game, change, index = form.index]() mutable {
            // The joint has moved on since it was clicked, and may be gone.
            const BodySet& body_set = game.world.cells().body_set;
            if (index >= body_set.joints.size() || body_set.joints[index].kind != change.kind) return;
            change.at = body_set.anchor_of(body_set.joints[index].first).cell();
            game.world.adjust("Change a joint", change);
        });
    }
    if (dialog_buttons({"Done"}) == 0) close_dialog(game);
}

}  // namespace scree
