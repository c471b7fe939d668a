#include "crop_preview.hpp"

#include <cmath>

#include "pictures.hpp"
#include "ui/widgets/widgets.hpp"

namespace scree {
namespace {

void dim_outside(Rect crop, Rect picture) {
    constexpr Colour shade = 0xa8090a11;
    for (const Rect strip : {Rect{picture.left, picture.top, picture.right, crop.top},
                             Rect{picture.left, crop.bottom, picture.right, picture.bottom},
                             Rect{picture.left, crop.top, crop.left, crop.bottom},
                             Rect{crop.right, crop.top, picture.right, crop.bottom}}) {
        if (!strip.empty()) fill(strip, shade);
    }
}

// Draws handles at the corners and the middles of the sides. `held` is as in CropDrag::sides.
void draw_crop_handles(Rect crop, Point held) {
    draw_frame(crop, dark_theme.accent, whole_px(1));
    const auto along = [](int side, int first, int end) {
        return side < 0 ? first - 1 : side > 0 ? end : (first + end) / 2;
    };
    const bool roomy = std::min(crop.width(), crop.height()) > whole_px(36);
    for (int index = 0; index < 9; ++index) {
        const Point sides{index % 3 - 1, index / 3 - 1};
        if (sides == Point{} || (!roomy && sides.x * sides.y == 0)) continue;
        const Point at{along(sides.x, crop.left, crop.right), along(sides.y, crop.top, crop.bottom)};
        const Rect handle = Rect::of(at).grown(whole_px(sides == held ? 4 : 3));
        fill(handle.grown(whole_px(1)), dark_theme.surround, px(3));
        fill(handle, sides == held ? dark_theme.text : dark_theme.accent, px(2));
    }
}

// Handles a drag on the last ImGui item. Returns the sides that are held or pointed at.
Point drag_crop(Framing& framing, std::optional<CropDrag>& drag, const Viewport& viewport) {
    if (!ImGui::IsItemActive()) drag.reset();
    if (!ImGui::IsMousePosValid() || (!ImGui::IsItemActive() && !ImGui::IsItemHovered())) return {};
    const Point cell = viewport.cell_at(to_point(ImGui::GetMousePos()));
    const CropDrag from_here(framing.crop, framing.world, cell,
                             static_cast<int>(std::ceil(px(7) / viewport.scale())));
    if (ImGui::IsItemActivated()) drag = from_here;
    // A click that slips by a pixel is not a new crop.
    if (drag && ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(3))) framing.crop = drag->crop_at(cell);
    return drag.value_or(from_here).sides();
}

}  // namespace

RecordPreview::Showing crop_preview(Capture& capture, RecordForm& form, Size room, PanelCache& cache) {
    const Recording recording = capture.recording();
    Framing& framing = capture.choices.framing;
    ImGui::InvisibleButton("preview", to_imgui(Point{room.width, room.height}));
    const Rect box = item_area();
    const Rect inner = box.grown(-whole_px(12));
    const Size size = fitted_within(framing.world, inner.size());
    const Rect area = Rect::at(inner.middle() - Point{size.width / 2, size.height / 2}, size);
    const float scale = static_cast<float>(std::max(size.width, size.height)) /
                        static_cast<float>(std::max(framing.world.width, framing.world.height));
    const Viewport viewport(area.first(), scale, framing.world);
    const Point held = drag_crop(framing, form.drag, viewport);

    RecordPreview::Showing showing = form.preview->show(recording, size);
    fill(box, theme().surround, px(8));
    if (showing.picture) draw_image(cache.texture_of(showing.picture, area.size()), area);
    const Rect crop = viewport.pixels_of(framing.crop).clipped(area);
    dim_outside(crop, area);
    draw_crop_handles(crop, held);
    if (recording.footage->ticks() > 0) {
        const Rect track{inner.left, box.bottom - whole_px(5), inner.right, box.bottom - whole_px(3)};
        fill(track, theme().pressed);
        fill(Rect::at(track.first(), {static_cast<int>(track.width() * showing.played), track.height()}),
             theme().accent_text);
    }
    return showing;
}

}  // namespace scree
