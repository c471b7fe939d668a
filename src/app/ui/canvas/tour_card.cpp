#include "ui/panels/panels.hpp"

namespace scree {
namespace {

Rect area_of(Tour::Subject subject, const Layout& layout) {
    switch (subject) {
        case Tour::Subject::Palette: return layout.sidebar;
        case Tour::Subject::Tools:
            return layout.folded.tools ? layout.simple_tools.grown(whole_px(6)) : layout.tools;
        case Tour::Subject::Timeline:
            return layout.timeline.grown(to_point(layout.folded.tools ? px(6, 6) : px(12, 2)));
        case Tour::Subject::Menus:
            return layout.unfold_button.empty() ? Rect{} : layout.unfold_button.grown(whole_px(6));
        default: return {};
    }
}

void tour_dots(int index) {
    const ImVec2 first = shifted(ImGui::GetCursorScreenPos(), px(4), ImGui::GetFrameHeight() / 2);
    for (int dot = 0; dot < Tour::length; ++dot) {
        ImGui::GetWindowDrawList()->AddCircleFilled(
            shifted(first, static_cast<float>(dot) * px(13), 0), px(4),
            to_imgui(dot <= index ? theme().accent : theme().pressed), 16);
    }
}

}  // namespace

Rect tour_card(Game& game, const Layout& layout) {
    const Tour::Stop* const stop = game.tour.stop();
    if (stop == nullptr || game.dialogs.is_open() || !game.mode().rules().is_free || layout.folded.everything)
        return {};
    const Rect inner = layout.canvas.grown(-whole_px(12));
    const Size size{whole_px(340), whole_px(146)};
    // The card has the same place at every stop, so that Next stays under the pointer.
    const Rect area = Rect::at({inner.right - size.width, inner.top}, size);
    if (const Rect subject = area_of(stop->subject, layout);
        !subject.empty() && !Interface::has_open_menu()) {
        const Rect frame = subject.grown(-whole_px(2));
        ImGui::GetForegroundDrawList()->AddRect(to_imgui(frame.first()), to_imgui(frame.last()),
                                                to_imgui(theme().accent), px(6), 0, px(2));
    }

    begin_floating("tour", area, px(16, 12));
    heading(stop->title);
    paragraph(game.preferences.simple || stop->unfolded_text.empty() ? stop->text : stop->unfolded_text);
    ImGui::SetCursorPosY(static_cast<float>(size.height) - px(12) - ImGui::GetFrameHeight());
    const bool is_last = game.tour.index() == Tour::length - 1;
    const float width = px(96);
    const auto button_at = [&](int from_right, const char* text) {
        ImGui::SameLine(static_cast<float>(size.width) - px(10) -
                        static_cast<float>(from_right) * (width + px(6)));
        return button(text, from_right == 1, width);
    };
    if (!is_last) tour_dots(game.tour.index());
    ImGui::Dummy({0, 0});
    if (button_at(is_last ? 3 : 2, is_last ? "Close" : "Skip")) game.tour.end();
    const bool puzzles = is_last && button_at(2, "Puzzles");
    if (button_at(1, is_last ? "Examples" : "Next") || puzzles) {
        game.tour.next(game);
        if (is_last) action(puzzles ? "play.puzzles" : "file.browse").run(game);
    }
    ImGui::End();
    return area;
}

}  // namespace scree
