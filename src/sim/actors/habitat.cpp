#include "habitat.hpp"

namespace scree {

bool is_an_obstacle(const Material& material) {
    if (material.state == State::Powder) return !has_tag(material, "flame");
    // Sandstone lets water through as foliage does, but is rock.
    constexpr double densest_foliage = 1500;  // kg/m^3
    return is_rigid(material) && (!has_tag(material, "permeable") || material.density >= densest_foliage);
}

Habitat::Habitat(const MaterialTable& materials) {
    constexpr double scalding = 150;  // degrees Celsius
    const MaterialIndex& index = materials.index();
    const auto tagged = [&](std::string_view tag) { return materials.ids_for(index.tagged(tag)); };
    corrosive = tagged("corrosive");
    poison = tagged("poison");
    stifling = tagged("smothering");
    sharp = tagged("sharp");
    sticky = tagged("sticky");
    healing = tagged("healing");
    for (std::size_t number = 1; number < materials.size(); ++number) {
        const auto id = static_cast<MaterialId>(number);
        const Material& material = materials[id];
        if (is_an_obstacle(material)) obstacles.insert(id);
        if (material.behaviour == Behaviour::Mine) mines.insert(id);
        if (materials.chemistry().tags().flame.contains(id) || corrosive.contains(id) || material.remembers ||
            (poison.contains(id) && material.state == State::Gas) || material.temperature > scalding)
            dangers.insert(id);
    }
    for (const Species& species : all_species()) {
        EntrySet eaten;
        for (const std::string& name : species.eats)
            eaten |= index.tagged(name).set(index.find_built_in(name).value_or(0));
        food.push_back(materials.ids_for(eaten.reset(0)));
    }
}

}  // namespace scree
