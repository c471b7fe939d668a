#include "generated_forms.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "built_in.hpp"
#include "colour.hpp"
#include "limits.hpp"

namespace scree {
namespace {

// Makes the form that a change of phase names after its source: "melted tar", "frozen milk" or "ether
// vapour".
std::optional<Material> generated_form(const Material& source, const PhaseChange& change) {
    const PhaseChange back{change.at, source.name, change.latent};
    Material form{.name = change.into,
                  .category = std::string(generated_shelf),
                  .density = source.density * 0.95,
                  .colours = source.colours,
                  .conductivity = source.conductivity,
                  .heat_capacity = source.heat_capacity};
    const auto tint = [&](Colour toward, unsigned part) {
        for (Colour& colour : form.colours) colour = blend(colour, toward, part);
    };
    for (const char* const tag : {"food", "fat", "sweet", "poison"}) {
        if (std::ranges::count(source.tags, tag) > 0) form.tags.emplace_back(tag);
    }
    if (change.into == "frozen " + source.name) {
        form.description = fmt::format("Thaws into {} again.", source.name);
        form.grain = Grain::Crystal;
        form.strength = 14;
        form.tags.emplace_back("brittle");
        form.heated = back;
        tint(0xffe4f4ff, 110);
    } else if (change.into == "melted " + source.name) {
        form.description = fmt::format("Sets into {} again.", source.name);
        form.state = State::Liquid;
        form.viscosity = 0.62;
        form.burns = source.burns;
        form.cooled = back;
        tint(0xffffc070, 28);
    } else if (change.into == source.name + " vapour") {
        form.description = fmt::format("Condenses into {} again.", source.name);
        form.state = State::Gas;
        form.density = 0.95;
        form.conductivity = 0.02;
        form.cooled = back;
        if (source.burns)
            form.burns = Burning{.at = source.burns->at, .spread = 0.8, .ticks = 3, .sealed = true};
        for (Colour& colour : form.colours) colour = (colour & 0xffffffU) | 0x70000000U;
        tint(0x70ffffff, 24);
    } else {
        return std::nullopt;
    }
    form.temperature = std::max(change.at + (form.heated ? -12 : 12), limits::temperature.least);
    return form;
}

}  // namespace

Catalogue generated_forms_of(const Catalogue& materials) {
    Catalogue forms;
    for (const Material& material : materials) {
        for (const auto* const change : {&material.heated, &material.cooled}) {
            if (auto form = *change ? generated_form(material, **change) : std::nullopt)
                forms.push_back(std::move(*form));
        }
    }
    return forms;
}

}  // namespace scree
