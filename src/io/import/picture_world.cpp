#include "picture_world.hpp"

#include <unordered_map>

#include "colour.hpp"
#include "colour_matcher.hpp"
#include "pictures.hpp"
#include "scree/error.hpp"
#include "world_builder.hpp"

namespace scree {
namespace {

using ExactColours = std::unordered_map<Colour, ListedSubstance>;

bool is_filled(Colour pixel) {
    return pixel >> 24U >= 128;
}

// Multiplies the colour's red, green and blue by `above` / `below`.
Colour scaled_by(Colour colour, unsigned above, unsigned below) {
    Colour scaled = colour & opaque;
    for (const unsigned shift : {0U, 8U, 16U})
        scaled |= std::min(((colour >> shift & 255U) * above + below / 2) / below, 255U) << shift;
    return scaled;
}

// Returns the flat view's colours if the picture is mostly in those. Otherwise it returns none, since a
// photograph that hit one by chance would be sown with fire and acid. Black and white are in too many
// pictures to count as evidence.
ExactColours flat_colours_if_used(const Picture& picture, const MaterialIndex& materials) {
    ExactColours exact{{opaque, {}}};
    for (const Material& material : materials.catalogue())
        exact.try_emplace(flat_colour(material), materials.substance_of(material.name));
    std::int64_t lead = 0;
    for (const Colour pixel : picture.pixels) {
        if (is_filled(pixel) && pixel != opaque && pixel != ~Colour{0})
            lead += exact.contains(pixel) ? 1 : -1;
    }
    return lead > 0 ? exact : ExactColours();
}

template <class Put>
void for_each_filled(const Picture& picture, Put put) {
    auto pixel = picture.pixels.begin();
    for (Point at; at.y < picture.size.height; ++at.y) {
        for (at.x = 0; at.x < picture.size.width; ++at.x, ++pixel) {
            if (is_filled(*pixel)) put(at, *pixel | opaque);
        }
    }
}

void put_nearest_materials(const Picture& picture, WorldBuilder& builder) {
    const ExactColours exact = flat_colours_if_used(picture, builder.materials());
    ColourMatcher matcher(builder.materials());
    for_each_filled(picture, [&](Point at, Colour colour) {
        if (const auto found = exact.find(colour); found != exact.end() && builder.put(at, found->second, {}))
            return;
        const auto [substance, shade] = matcher.nearest_to(colour);
        builder.put(at, substance, {.shade = shade});
    });
}

void put_painted_material(const Picture& picture, std::string_view material, WorldBuilder& builder) {
    const ListedSubstance substance = builder.materials().substance_of(material);
    if (substance.id == empty_id) throw Error(R"(a picture cannot be made of "empty")");
    for_each_filled(picture,
                    [&](Point at, Colour colour) { builder.put(at, substance, {.decoration = colour}); });
}

}  // namespace

Size size_within(Size size, int side) {
    const std::int64_t longest = std::max({size.width, size.height, side});
    const auto shrunk = [&](std::int64_t length) {
        return std::max(1, static_cast<int>(length * side / longest));
    };
    return {shrunk(size.width), shrunk(size.height)};
}

Picture scaled_down(Picture picture, int side) {
    if (size_within(picture.size, side) == picture.size) return picture;
    for (Colour& pixel : picture.pixels) {
        if (pixel < opaque) pixel = scaled_by(pixel, pixel >> 24U, 255);
    }
    Picture small = shrunk_to_fit(picture, side);
    for (Colour& pixel : small.pixels) {
        if (pixel < opaque) pixel = scaled_by(pixel, 255, std::max(pixel >> 24U, 1U));
    }
    return small;
}

Sandbox world_from_picture(Picture picture, const LoadOptions& options) {
    if (const std::optional<int> side = options.picture_side) {
        if (*side < 1 || *side > limits::world_side)
            throw Error(fmt::format("a picture's longer side is 1 to {} cells", limits::world_side));
        picture = scaled_down(std::move(picture), *side);
    }
    WorldBuilder builder(picture.size, {}, options);
    if (options.picture_material) {
        put_painted_material(picture, *options.picture_material, builder);
    } else {
        put_nearest_materials(picture, builder);
    }
    return builder.finish();
}

}  // namespace scree
