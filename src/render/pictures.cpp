#include "pictures.hpp"

#include <fmt/core.h>

#include "file_limits.hpp"
#include "painter.hpp"
#include "scree/sandbox.hpp"

namespace scree {

Size checked_picture_size(Size world, int scale) {
    if (scale < 1 || std::int64_t{scale} * scale > limits::picture_pixels / world.area()) {
        throw Error(fmt::format("cannot draw {}x{} cells at scale {}: a picture is 1 to {} pixels",
                                world.width, world.height, scale, limits::picture_pixels));
    }
    return {world.width * scale, world.height * scale};
}

Picture picture_of(const World& world, const Look& look, int scale) {
    Painter painter(world, look);
    TileSet tiles(world.size());
    ThreadPool one_thread(1);
    painter.repaint(world, tiles, one_thread);
    Picture picture;
    copy_cells(painter, Rect::of(world.size()), scale, picture);
    return picture;
}

void copy_cells(const Painter& painter, Rect cells, int scale, Picture& picture) {
    picture.size = checked_picture_size(cells.size(), scale);
    picture.pixels.resize(static_cast<std::size_t>(picture.size.area()));
    Colour* out = picture.pixels.data();
    for (int y = 0; y < picture.size.height; ++y) {
        const Colour* const row = painter.pixel({cells.left, cells.top + y / scale});
        for (int x = 0; x < cells.width(); ++x) out = std::fill_n(out, scale, row[x]);
    }
}

Picture resampled(const Picture& picture, Size size) {
    const Size from = picture.size;
    Picture result{size, {}};
    result.pixels.reserve(static_cast<std::size_t>(size.area()));
    const auto source_of = [&](int x, int y) {
        return Point{static_cast<int>(std::int64_t{x} * from.width / size.width),
                     static_cast<int>(std::int64_t{y} * from.height / size.height)};
    };
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const Point first = source_of(x, y);
            const Point end = source_of(x + 1, y + 1);
            const Rect area = Rect::of(first).joined({first.x, first.y, end.x, end.y});
            std::array<std::int64_t, 4> sums{};
            for (int row = area.top; row < area.bottom; ++row) {
                const Colour* const pixels = picture.pixels.data() + std::ptrdiff_t{row} * from.width;
                for (int column = area.left; column < area.right; ++column) {
                    for (unsigned channel = 0; channel < 4; ++channel)
                        sums[channel] += pixels[column] >> (8 * channel) & 255U;
                }
            }
            Colour& mean = result.pixels.emplace_back();
            for (unsigned channel = 0; channel < 4; ++channel)
                mean |= static_cast<Colour>(sums[channel] / area.size().area()) << (8 * channel);
        }
    }
    return result;
}

Size fitted_within(Size shape, Size room) {
    const std::int64_t width = std::int64_t{shape.width} * room.height / shape.height;
    const std::int64_t height = std::int64_t{shape.height} * room.width / shape.width;
    return {static_cast<int>(std::max<std::int64_t>(std::min<std::int64_t>(width, room.width), 1)),
            static_cast<int>(std::max<std::int64_t>(std::min<std::int64_t>(height, room.height), 1))};
}

Picture shrunk_to_fit(const Picture& picture, int side) {
    if (std::max(picture.size.width, picture.size.height) <= side) return picture;
    return resampled(picture, fitted_within(picture.size, {side, side}));
}

Picture thumbnail(const World& world, int side) {
    return shrunk_to_fit(picture_of(world, {}), side);
}

Picture draw(const Sandbox& sandbox, View view, int scale) {
    return picture_of(sandbox.world(), {.view = view}, scale);
}

}  // namespace scree
