// The hash covers all that decides the future.
#include <functional>

#include "testing.hpp"

namespace scree::test {

TEST_CASE("the hash covers the definitions of what the world holds or can come to hold, and no others") {
    using Change = std::function<void(Material&)>;
    const auto hash_with = [](const std::string& name, const Change& change) {
        Catalogue materials = builtin_materials();
        materials.push_back({.name = "gunge",
                             .state = State::Powder,
                             .colours = {0xff808080},
                             .lifetime = 50,
                             .leaves = "crust"});
        materials.push_back({.name = "crust", .colours = {0xff808080}, .heated = PhaseChange{300, "steam"}});
        materials.push_back({.name = "unused", .colours = {0xff808080}});
        change(*std::ranges::find(materials, name, &Material::name));
        Sandbox world({8, 8}, materials);
        box(world, {3, 0}, {3, 0}, "gunge");
        return world.hash();
    };
    const std::uint64_t plain = hash_with("gunge", [](Material& /*material*/) {});
    const std::vector<Change> changes{
        [](Material& material) { material.state = State::Liquid; },
        [](Material& material) { material.density += 1; },
        [](Material& material) { material.tags.emplace_back("mirror"); },
        [](Material& material) { material.burns.emplace(); },
        [](Material& material) { material.reactions.push_back({.with = "sand", .heat = 1}); },
        [](Material& material) { material.rules.emplace_back().after[4] = "empty"; }};
    for (const Change& change : changes) {
        CAPTURE(&change - changes.data());
        for (const char* name : {"gunge", "crust", "steam", "ice"}) CHECK(hash_with(name, change) != plain);
        CHECK(hash_with("unused", change) == plain);
    }
    CHECK(hash_with("gunge", [](Material& material) {
              material.colours = {0xffff0000};
              material.description = "It is red now.";
          }) == plain);
}

}  // namespace scree::test
