#include "built_in.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <unordered_map>

#include "assets.hpp"
#include "generated_forms.hpp"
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

Catalogue read_built_in() {
    Catalogue all;
    for (const assets::File& file : assets::materials()) {
        Catalogue family = naming(file.name, [&] { return read_materials(file.bytes); });
        std::ranges::move(family, std::back_inserter(all));
    }
    Catalogue forms = generated_forms_of(all);
    std::ranges::move(forms, std::back_inserter(all));
    return all;
}

const Catalogue& built_in_catalogue() {
    static const Catalogue parsed = read_built_in();
    return parsed;
}

}  // namespace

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
