#include "pictures.hpp"

#include <fmt/core.h>

#include "painter.hpp"
#include "scree/sandbox.hpp"

namespace scree {

Size checked_picture_size(Size world, int scale) {
    if (scale < 1 || std::int64_t{scale} * scale > limits::picture_pixels / world.area()) {
        throw Error(fmt::format("cannot draw a {}x{} world at scale {}: a picture is 1 to {} pixels",
                                world.width, world.height, scale, limits::picture_pixels));
    }
    return {world.width * scale, world.height * scale};
}

Picture picture_of(const World& world, const Look& look, int scale) {
    Picture picture{checked_picture_size(world.size(), scale), {}};
    Painter painter(world, look);
    TileSet tiles(world.size());
    ThreadPool one_thread(1);
    painter.repaint(world, tiles, one_thread);
    picture.pixels.resize(static_cast<std::size_t>(picture.size.area()));
    Colour* out = picture.pixels.data();
    for (int y = 0; y < picture.size.height; ++y) {
        const Colour* const row = painter.pixel({0, y / scale});
        for (int x = 0; x < world.size().width; ++x) out = std::fill_n(out, scale, row[x]);
    }
    return picture;
}

Picture shrunk_to_fit(const Picture& picture, int side) {
    const Size from = picture.size;
    const int longest = std::max({from.width, from.height, side});
    const Size size{std::max(1, from.width * side / longest), std::max(1, from.height * side / longest)};
    Picture small{size, {}};
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const Rect area{x * from.width / size.width, y * from.height / size.height,
                            (x + 1) * from.width / size.width, (y + 1) * from.height / size.height};
            std::array<std::int64_t, 4> sums{};
            for (int row = area.top; row < area.bottom; ++row) {
                const Colour* const pixels = picture.pixels.data() + std::ptrdiff_t{row} * from.width;
                for (int column = area.left; column < area.right; ++column) {
                    for (unsigned channel = 0; channel < 4; ++channel)
                        sums[channel] += pixels[column] >> (8 * channel) & 255U;
                }
            }
            Colour& mean = small.pixels.emplace_back();
            for (unsigned channel = 0; channel < 4; ++channel)
                mean |= static_cast<Colour>(sums[channel] / area.size().area()) << (8 * channel);
        }
    }
    return small;
}

Picture thumbnail(const World& world, int side) {
    return shrunk_to_fit(picture_of(world, {}), side);
}

Picture draw(const Sandbox& sandbox, View view, int scale) {
    return picture_of(sandbox.world(), {.view = view}, scale);
}

}  // namespace scree
