#include "colour_matcher.hpp"

#include "colour.hpp"
#include "mapping.hpp"
#include "scree/error.hpp"

namespace scree {
namespace {

constexpr unsigned shade_step = 8;

// Converts an sRGB channel to linear light.
float linear_light(Colour channel) {
    const float value = static_cast<float>(channel & 255U) / 255;
    return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
}

}  // namespace

ColourMatcher::ColourMatcher(const MaterialIndex& materials) : found_(std::size_t{1} << 18U) {
    for (const std::string& name : picture_materials()) {
        if (!materials.has(name)) continue;
        const ListedSubstance substance = materials.substance_of(name);
        const Material& material = materials[substance.id];
        Candidate candidate{substance, appearance_of(flat_colour(material)), {}};
        for (unsigned shade = 0; shade < candidate.shades.size(); ++shade)
            candidate.shades[shade] = appearance_of(along(material.colours, shade * shade_step));
        candidates_.push_back(candidate);
    }
    if (candidates_.empty()) throw Error("the catalogue has none of the materials that pictures are made of");
}

ColourMatcher::Likeness ColourMatcher::nearest_to(Colour colour) {
    Likeness& found = found_[(colour >> 6U & 0x3f000U) | (colour >> 4U & 0xfc0U) | (colour >> 2U & 0x3fU)];
    if (found.substance.id == empty_id) found = search((colour & 0xfcfcfcU) | 0x020202U);
    return found;
}

ColourMatcher::Appearance ColourMatcher::appearance_of(Colour colour) {
    const float red = linear_light(colour >> 16U);
    const float green = linear_light(colour >> 8U);
    const float blue = linear_light(colour);
    // Oklab starts from the responses of the eye's long, medium and short cones.
    const float l = std::cbrt(0.41222147F * red + 0.53633254F * green + 0.05144599F * blue);
    const float m = std::cbrt(0.21190350F * red + 0.68069955F * green + 0.10739696F * blue);
    const float s = std::cbrt(0.08830246F * red + 0.28171884F * green + 0.62997870F * blue);
    return {0.21045426F * l + 0.79361779F * m - 0.00407205F * s,
            1.97799850F * l - 2.42859221F * m + 0.45059371F * s,
            0.02590404F * l + 0.78277177F * m - 0.80867577F * s};
}

ColourMatcher::Likeness ColourMatcher::search(Colour colour) const {
    const Appearance wanted = appearance_of(colour);
    const auto distance = [&](const Appearance& other) {
        // A material's shades can make up for lightness, but not for hue.
        constexpr float weight_of_lightness = 0.4F;
        const Appearance gap{wanted[0] - other[0], wanted[1] - other[1], wanted[2] - other[2]};
        return weight_of_lightness * gap[0] * gap[0] + gap[1] * gap[1] + gap[2] * gap[2];
    };
    const Candidate& best = *std::ranges::min_element(
        candidates_, {}, [&](const Candidate& each) { return distance(each.flat); });
    const auto shade = std::ranges::min_element(best.shades, {}, distance) - best.shades.begin();
    return {best.substance, static_cast<std::uint8_t>(shade * shade_step)};
}

}  // namespace scree
