#include "encyclopedia/demonstration.hpp"
#include "encyclopedia/discoveries.hpp"
#include "encyclopedia/recipes.hpp"
#include "services/palette.hpp"
#include "testing.hpp"

namespace scree::test {

TEST_CASE("the way to any material takes only steps whose inputs are at hand", "[long]") {
    const MaterialIndex index(builtin_materials());
    const Recipes recipes(index);
    CHECK(recipes.way_to("sand").empty());
    CHECK(recipes.way_to("steam").size() == 1);
    CHECK(recipes.way_to("steel").back().partner == "carbon");
    CHECK(recipes.way_to("toast").size() >= 3);
    for (const Material& material : index.catalogue()) {
        CAPTURE(material.name);
        std::set<std::string> at_hand(Palette::basics.begin(), Palette::basics.end());
        for (const std::string& name : recipes.picked_for(material.name)) at_hand.insert(name);
        for (const Change& step : recipes.way_to(material.name)) {
            CHECK((at_hand.contains(step.material) || index.named(step.material).remembers));
            for (const std::string& product : step.products) {
                at_hand.insert(product);
                const ListedSubstance made = index.substance_of(product);
                at_hand.insert({index[made.id].name, index[made.of].name});
            }
        }
        CHECK(at_hand.contains(material.name));
    }
}

TEST_CASE("a change is logged the first time that it is seen, and is then no longer hinted at") {
    const Catalogue materials = builtin_materials();
    std::vector<std::string> log;
    std::vector<std::string> made;
    Discoveries discoveries;
    const DiscoveryProgress before(materials, log);
    const auto quench_lava = [&] {
        Sandbox world = blank({20, 20});
        box(world, {0, 15}, {19, 19}, "lava");
        box(world, {0, 10}, {19, 14}, "water");
        for (int tick = 0; tick < 60; ++tick) {
            world.step();
            discoveries.announce(discoveries.follow(world.world(), log), made);
        }
        return log.size();
    };
    const std::size_t found = quench_lava();
    CHECK(found > 0);
    CHECK(!discoveries.news().empty());
    CHECK(quench_lava() == found);
    const DiscoveryProgress after(materials, log);
    CHECK(after.seen.size() == found);
    CHECK(after.total == before.total);
    CHECK(!after.hints.empty());
    CHECK(after.hints != before.hints);
}

TEST_CASE("only a material that was not there is news, and only once") {
    const auto change = [](const char* from, const char* with, std::vector<std::string> products) {
        return Change{.material = from, .cause = "", .partner = with, .products = std::move(products)};
    };
    Discoveries discoveries;
    std::vector<std::string> made;
    discoveries.announce({change("damp moss", "moss", {"moss", "damp moss"})}, made);
    CHECK(discoveries.news().empty());
    discoveries.announce({change("water", "lava", {"steam", "lava"}), change("water", "", {"steam"})}, made);
    CHECK(discoveries.news() == "steam");
    discoveries.advance(std::chrono::seconds(5));
    CHECK(discoveries.news().empty());
    CHECK(made == std::vector<std::string>{"steam"});
}

TEST_CASE("the encyclopedia's picture plays the change that it is about") {
    const Catalogue materials = builtin_materials();
    const auto name = GENERATE("corn", "ice", "baking soda", "latex", "meat");
    const Change change = changes_of(*std::ranges::find(materials, name, &Material::name), materials).at(0);
    CAPTURE(sentence_for(change));
    Demonstration demonstration;
    demonstration.show(change, materials);
    bool was_made = false;
    for (std::uint64_t tick = 1; tick < Demonstration::ticks_a_showing && !was_made; ++tick) {
        demonstration.step();
        was_made = demonstration.sandbox()->counts().contains(change.products.at(0));
    }
    CHECK(was_made);
}

}  // namespace scree::test
