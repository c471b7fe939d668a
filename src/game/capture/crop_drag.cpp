#include "crop_drag.hpp"

namespace scree {

CropDrag::CropDrag(Rect crop, Size world, Point pressed, int margin)
    : crop_(crop), world_(world), pressed_(pressed) {
    if (!crop.grown(margin).contains(pressed)) return;
    const auto side_near = [margin](int at, int first, int last) {
        // A small crop keeps a middle to be moved by.
        const int inward = std::min(margin, (last - first) / 4);
        return at >= last - inward ? 1 : at <= first + inward ? -1 : 0;
    };
    sides_ = {side_near(pressed.x, crop.left, crop.last().x), side_near(pressed.y, crop.top, crop.last().y)};
}

Rect CropDrag::crop_at(Point pointer) const {
    if (pointer == pressed_) return crop_;
    const Rect whole = Rect::of(world_);
    const auto inside = [&](Point cell) {
        return Point{std::clamp(cell.x, 0, whole.last().x), std::clamp(cell.y, 0, whole.last().y)};
    };
    const Point by = pointer - pressed_;
    if (sides_ != Point{}) {
        return Rect::between(inside(crop_.first() + Point{sides_.x < 0 ? by.x : 0, sides_.y < 0 ? by.y : 0}),
                             inside(crop_.last() + Point{sides_.x > 0 ? by.x : 0, sides_.y > 0 ? by.y : 0}));
    }
    if (!crop_.contains(pressed_) || crop_ == whole) return Rect::between(inside(pressed_), inside(pointer));
    return Rect::at({std::clamp(crop_.left + by.x, 0, world_.width - crop_.width()),
                     std::clamp(crop_.top + by.y, 0, world_.height - crop_.height())},
                    crop_.size());
}

}  // namespace scree
