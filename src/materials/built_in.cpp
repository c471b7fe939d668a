#include "built_in.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <unordered_map>

#include "assets.hpp"
#include "colour.hpp"
#include "limits.hpp"
#include "messages.hpp"
#include "scree/files.hpp"
#include "toml/material_toml.hpp"

namespace scree {
namespace {

constexpr std::string_view names_of_the_first_release =
    ",sand,salt,snow,ash,gravel,dust,sawdust,broken glass,debris,rust,cement,feathers,water,salt water,"
    "heavy water,oil,lava,molten glass,mud,alcohol,mercury,liquid nitrogen,tar,slime,soap,foam,"
    "molten plastic,smoke,steam,cloud,oxygen,liquid oxygen,hydrogen,helium,nitrogen,carbon dioxide,"
    "methane,chlorine,spirit vapour,stone,ice,glass,soil,wet soil,compost,clay,brick,basalt,obsidian,"
    "limestone,wet concrete,concrete,salt crystal,diamond,iron ore,malachite,iron,steel,copper,tin,"
    "bronze,zinc,brass,gold,lead,aluminium,tungsten,titanium,gallium,molten metal,iron filings,"
    "aluminium powder,sodium,fire,blue flame,white flame,plasma,sparks,wood,paper,cloth,straw,coal,"
    "charcoal,petrol,napalm,wax,molten wax,plastic,fuse,gunpowder,tnt,nitroglycerine,firework,glitter,"
    "thermite,thermite melt,acid,lye,vinegar,baking soda,quicklime,saltpetre,sulfur,acid fumes,dry ice,"
    "peroxide,phosphorus,wheat,ear of wheat,flour,dough,risen dough,bread,toast,crumbs,yeast,egg,"
    "fried egg,batter,pancake,milk,cheese,butter,sugar,syrup,caramel,toffee,honey,corn,popcorn,"
    "vegetables,soup,juice,wine,plant,grass seed,flower seed,tree seed,shoot,grass,petals,trunk,leaves,"
    "dead leaves,blossom,fruit,vine,moss,damp moss,algae,fungus,spores,ant,burrow,slug,fish,bee,wall,"
    "spout,drain,cloner,filter,hot plate,cold plate,sponge,wet sponge,virus,battery,switch,lamp,heater,"
    "cooler,insulator,fuse wire,crossing,diode,and gate,or gate,xor gate,not gate,delay,toggle,"
    "heat sensor,pressure sensor,touch sensor,lightning,fan,pump,valve,piston,laser,mirror,attractor,"
    "repeller,uranium,plutonium,neutron,graphite,control rod,";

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

Catalogue read_built_in() {
    Catalogue all;
    for (const assets::File& file : assets::materials()) {
        Catalogue family = naming(file.name, [&] { return read_materials(file.bytes); });
        std::ranges::move(family, std::back_inserter(all));
    }
    Catalogue forms;
    for (const Material& material : all) {
        for (const auto* const change : {&material.heated, &material.cooled}) {
            if (auto form = *change ? generated_form(material, **change) : std::nullopt)
                forms.push_back(std::move(*form));
        }
    }
    std::ranges::move(forms, std::back_inserter(all));
    return all;
}

}  // namespace

const Catalogue& built_in_catalogue() {
    static const Catalogue parsed = read_built_in();
    return parsed;
}

Catalogue builtin_materials() {
    return built_in_catalogue();
}

const Material* built_in_material(std::string_view name) {
    static const auto by_name = [] {
        std::unordered_map<std::string_view, const Material*> all;
        for (const Material& material : built_in_catalogue()) all.emplace(material.name, &material);
        return all;
    }();
    const auto found = by_name.find(name);
    return found == by_name.end() ? nullptr : found->second;
}

bool is_built_in(const Material& material) {
    const Material* const twin = built_in_material(material.name);
    return twin != nullptr && *twin == material;
}

bool is_name_of_a_newcomer(std::string_view name) {
    return built_in_material(name) != nullptr &&
           names_of_the_first_release.find(fmt::format(",{},", name)) == std::string_view::npos;
}

Catalogue own_materials(const Catalogue& materials) {
    Catalogue own;
    std::ranges::copy_if(materials, std::back_inserter(own), std::not_fn(is_built_in));
    return own;
}

void add_own_material(Catalogue& materials, const Material& material) {
    const auto clash = std::ranges::find(materials, material.name, &Material::name);
    if (clash == materials.end()) return materials.push_back(material);
    if (!is_newcomer(*clash)) throw Error("there is already a material called " + in_quotes(material.name));
    materials.erase(clash);
    materials.push_back(material);
}

void check_own_material_count(const Catalogue& materials) {
    if (own_materials(materials).size() > limits::own_materials) {
        throw Error(fmt::format("too many materials: the limit is {} besides the built-in ones",
                                limits::own_materials));
    }
}

Catalogue with_definitions(Catalogue materials, const Catalogue& more) {
    for (const Material& material : more) {
        // A namesake goes last, as any material of a player's does.
        std::erase_if(materials, [&](const Material& each) {
            return each.name == material.name && is_newcomer(each) && each != material;
        });
        const auto clash = std::ranges::find(materials, material.name, &Material::name);
        (clash == materials.end() ? materials.emplace_back() : *clash) = material;
    }
    return materials;
}

}  // namespace scree
