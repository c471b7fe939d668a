#include "framer.hpp"

#include "sign_text.hpp"

#include <fmt/core.h>

#include "colour.hpp"
#include "pictures.hpp"

namespace scree {

Size Framing::size() const {
    checked_picture_size(crop.size(), scale);
    return unchecked_size();
}

Size Framing::unchecked_size() const {
    return {std::max(crop.width() * scale / shrink, 1), std::max(crop.height() * scale / shrink, 1)};
}

void Framing::check_crop() const {
    if (crop.empty() || crop.clipped(Rect::of(world)) != crop) {
        throw Error(fmt::format("{},{},{},{} is not within the {}x{} world", crop.left, crop.top,
                                crop.width(), crop.height(), world.width, world.height));
    }
}

const Picture& Framer::draw(Sandbox& sandbox) {
    World& world = sandbox.world();
    if (!painter_ || !painter_->suits(world, framing_.look)) painter_.emplace(world, framing_.look);
    painter_->catch_up(world, sandbox.threads());

    SignLayer::Placing placing{framing_.crop, Rect::of(framing_.size()),
                               SignLayer::line_height_for(framing_.size()), framing_.find_faces};
    if (world.size() == framing_.world) {
        copy_cells(*painter_, framing_.crop, framing_.scale, frame_);
        if (framing_.shrink > 1) frame_ = resampled(frame_, framing_.size());
    } else {
        placing.cells = Rect::of(world.size());
        placing.pixels = draw_whole(world.size());
    }
    if (framing_.signs) signs_.draw(frame_, shown_signs(world), placing);
    return frame_;
}

Rect Framer::draw_whole(Size world) {
    const Size size = framing_.size();
    copy_cells(*painter_, Rect::of(world), 1, frame_);
    const Picture fitted = resampled(frame_, fitted_within(world, size));
    const Rect place =
        Rect::at({(size.width - fitted.size.width) / 2, (size.height - fitted.size.height) / 2}, fitted.size);
    frame_.size = size;
    frame_.pixels.assign(static_cast<std::size_t>(size.area()), opaque);
    for (int y = 0; y < place.height(); ++y) {
        std::copy_n(fitted.pixels.data() + y * place.width(), place.width(),
                    frame_.pixels.data() + (place.top + y) * size.width + place.left);
    }
    return place;
}

}  // namespace scree
