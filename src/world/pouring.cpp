#include "pouring.hpp"

namespace scree {

Poured Poured::from(Substance substance, const MaterialTable& materials) {
    for (const Poured way : {Poured{substance.id}, Poured{substance.of, PouredAs::Molten},
                             Poured{substance.of, PouredAs::Debris}}) {
        if (way.material != empty_id && way.substance(materials) == substance) return way;
    }
    return {substance.id};
}

Substance Poured::substance(const MaterialTable& materials) const {
    const std::optional<Substance>& melt = materials.thermals()[{material}].heated;
    if (form == PouredAs::Molten && melt && materials[melt->id].remembers) return *melt;
    if (form == PouredAs::Debris && materials.chemistry().debris() != empty_id)
        return {materials.chemistry().debris(), material};
    return {material, materials.chemistry()[material].emits.id};
}

std::string Poured::name(const MaterialTable& materials) const {
    const MaterialId id = substance(materials).id;
    return form == PouredAs::Molten && id != material ? "molten " + materials[material].name
                                                      : materials[id].name;
}

std::string name_of_contents(const World& world, Point at) {
    const MaterialTable& materials = world.materials();
    const MaterialId of = world.grid.row(OfPlane, at.y)[at.x];
    if (!materials.wiring().kinds[world.material_at(at)].pours) return materials[of].name;
    return Poured::in(of, world.grid.row(PartPlane, at.y)[at.x]).name(materials);
}

}  // namespace scree
