#include "import/mapping.hpp"

#include <set>

#include "import/translator.hpp"
#include "material_index.hpp"
#include "names.hpp"
#include "species.hpp"
#include "testing.hpp"

namespace scree::test {

TEST_CASE("each listed element becomes an actor, or a material of its own state unless the report says so") {
    const MaterialIndex materials(builtin_materials());
    const std::map<ElementKind, State> states{{ElementKind::Solid, State::Solid},
                                              {ElementKind::Powder, State::Powder},
                                              {ElementKind::Liquid, State::Liquid},
                                              {ElementKind::Gas, State::Gas},
                                              {ElementKind::Radiation, State::Gas}};
    for (const Mapping* mapping : {&powder_toy_mapping(), &sandboxels_mapping(), &sandspiel_mapping()}) {
        CHECK(materials.has(mapping->unknown));
        std::set<std::pair<bool, int>> numbers;
        for (const auto& entry : mapping->elements) {
            const Element& element = entry.second;
            CAPTURE(mapping->game, entry.first);
            if (element.number >= 0)
                CHECK(numbers.emplace(element.kind == ElementKind::Wall, element.number).second);
            if (!element.actor.empty()) {
                CHECK(element.material().empty());
                CHECK_NOTHROW(species_id_of(element.actor));
                continue;
            }
            CHECK(element.is.empty() != element.like.empty());
            const State state = materials[materials.substance_of(element.material()).id].state;
            if (states.contains(element.kind) && state != states.at(element.kind)) {
                CHECK(element.like.empty());  // a stand-in can be chosen to fit
                Translator translator(*mapping, materials);
                translator.element(entry.first).cells = 1;
                CHECK_THAT(translator.report({}).lines().at(0),
                           says(fmt::format("and a {} here", state_names.of(state))));
            }
            CHECK((element.idle.empty() || materials.has(element.idle)));
        }
        for (const Element& pattern : mapping->patterns) {
            CAPTURE(pattern.name);
            CHECK(pattern.name.starts_with('*') != pattern.name.ends_with('*'));
            CHECK(materials.has(pattern.like));
        }
    }
}

TEST_CASE("the materials of pictures leave one another unchanged", "[long]") {
    Sandbox world = blank({120, 80});
    double laid = 0;
    for (const std::string& material : picture_materials())
        box(world, {0, 20}, {119, 79}, material, 1 / ++laid);
    const Counts before = world.counts();
    CHECK(before.size() == picture_materials().size());
    run_ticks(world, 600);
    CHECK(dry_counts(world) == before);
}

}  // namespace scree::test
