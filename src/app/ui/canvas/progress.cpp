#include "progress.hpp"

#include <cmath>

#include "ui/panels/panels.hpp"

namespace scree {

void progress_row(Game& game, const Progress& progress) {
    const float button_width = px(84);
    const float width = ImGui::GetContentRegionAvail().x - button_width - px(14);
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
    const Rect area = item_area();
    draw_text_within(to_imgui(area.first()), width,
                     progress.is_cancelled ? "Cancelling…" : progress.label + "…");
    const Rect track{area.left, area.bottom - whole_px(5), area.right, area.bottom};
    fill(track, theme().hovered, px(3));
    // Work that cannot tell how far it has come has a short bar that swings to and fro.
    constexpr double swinging = 0.25;
    const double length = progress.share.value_or(swinging);
    const double start = progress.share ? 0 : (1 - swinging) * (1 - std::cos(3 * ImGui::GetTime())) / 2;
    fill(Rect::at({track.left + static_cast<int>(start * track.width()), track.top},
                  {std::max(static_cast<int>(length * track.width()), track.height()), track.height()}),
         theme().accent, px(3));
    ImGui::SameLine(0, px(14));
    if (button("Stop", false, button_width)) game.cancel_work();
    tooltip("Stop  ·  Escape");
}

Rect progress_card(Game& game, const Progress& progress, Rect canvas) {
    const Size size{whole_px(380), whole_px(52)};
    const Rect area =
        Rect::at({canvas.middle().x - size.width / 2, canvas.bottom - size.height - whole_px(16)}, size);
    begin_floating("progress", area, px(14, 12));
    progress_row(game, progress);
    ImGui::End();
    return area;
}

}  // namespace scree
