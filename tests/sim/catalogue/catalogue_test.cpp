#include <algorithm>

#include "built_in.hpp"
#include "disk.hpp"
#include "materials/material_facts.hpp"
#include "services/palette.hpp"
#include "testing.hpp"
#include "world.hpp"

namespace scree::test {
namespace {

// Of the materials that a tag covers, this picks the one with the fewest doings of its own.
std::string partner_for(const Reaction& reaction, const Material& user, const MaterialIndex& index) {
    const std::string& name = reaction.with;
    if (name == "open") return "empty";
    const EntrySet called = index.called(name, index.id_of(user.name));
    if (called.count() == 1 && name.starts_with("molten ")) return name;
    const auto doings = [&](const Material& each) {
        return each.reactions.size() + each.rules.size() + (each.behaviour != Behaviour::None ? 2 : 0) +
               (each.name == user.name || (reaction.charged && !has_tag(each, "conductor")) ? 100 : 0) +
               static_cast<std::size_t>(std::ranges::count(user.reactions, each.name, &Reaction::with)) * 10;
    };
    const Material* best = nullptr;
    for (Entry entry = 0; entry < index.end(); ++entry) {
        if (called[entry] && (best == nullptr || doings(index[entry]) < doings(*best))) best = &index[entry];
    }
    REQUIRE(best != nullptr);
    return best->name;
}

// Gives each trial's cell a pocket of air below it, at that pressure.
void press_evenly(Sandbox& world, double pressure) {
    for (Point at{1, 2}; at.x < world.size().width; at.x += 12)
        world.apply(Paint{Disc{at}, {.material = "empty"}});
    world.apply(Paint{Box{{0, 0}, {world.size().width, 2}}, {.pressure = pressure, .reset = Reset::Air}});
}

// Sets the reaction up afresh, a few hundred times side by side, until it happens.
bool happens(Sandbox& world, const Material& material, const Reaction& reaction) {
    constexpr int trials = 200;
    const MaterialIndex& index = world.world().index();
    const std::string partner = reaction.with.empty() ? "wall" : partner_for(reaction, material, index);
    const Point step = reaction.side == Side::Below   ? Point{0, 1}
                       : reaction.side == Side::Above ? Point{0, -1}
                                                      : Point{1, 0};
    Ink own{.material = material.name};
    if (!reaction.of.empty()) own.of = reaction.of;
    if (reaction.above > -273) own.temperature = std::min(reaction.above + 0.25, reaction.below);
    if (reaction.above == -273 && reaction.below < 10'000) own.temperature = reaction.below - 0.25;
    const auto is = [&](Point at, const std::string& product, const std::string& before) {
        return world.material_at(at).name ==
               index[index.substance_of(product.empty() ? before : product).id].name;
    };
    for (int round = 0; round < 20 + static_cast<int>(0.06 / reaction.chance); ++round) {
        for (Point at{1, 1}; at.x < 3 * trials; at.x += 3) {
            world.apply(Paint{Disc{at}, own});
            world.apply(Paint{Disc{at + step}, {.material = partner}});
            if (reaction.charged) world.apply(Paint{Box{at, at + step}, {.spark = true}});
        }
        if (reaction.pressure_above > 0) press_evenly(world, reaction.pressure_above + 2);
        if (reaction.pressure_below < 0) press_evenly(world, reaction.pressure_below - 2);
        Counts before = world.counts();
        world.step();
        // What swells or is thrown need not stay in its place.
        const auto has_come = [&](const std::string& product) {
            return product.empty() || product == "empty" || world.counts()[product] > before[product];
        };
        if ((reaction.swells > 0 || reaction.throws > 0) && !(reaction.becomes + reaction.makes).empty() &&
            has_come(reaction.becomes) && has_come(reaction.makes))
            return true;
        for (Point at{1, 1}; at.x < 3 * trials; at.x += 3) {
            if (is(at, reaction.becomes, material.name) && is(at + step, reaction.makes, partner))
                return true;
        }
    }
    return false;
}

}  // namespace

TEST_CASE("every reaction happens", "[long]") {
    for (const Material& material : builtin_materials()) {
        for (const Reaction& reaction : material.reactions) {
            // Without gravity or conduction, so that the two stay together at their temperature.
            Sandbox world = blank({600, 3});
            world.apply(SettingsChange{.gravity = Gravity{0, 0}, .heat = false});
            box(world, {0, 0}, {599, 2}, "wall");
            CAPTURE(material.name, reaction.with, reaction.becomes, reaction.makes);
            CHECK(happens(world, material, reaction));
        }
    }
}

TEST_CASE("every change of phase, end of life and crushing happens", "[long]") {
    for (const Material& material : builtin_materials()) {
        CAPTURE(material.name);
        const auto after = [&](const Ink& ink, int ticks, const std::string& product) {
            Sandbox world = levelling({200, 1});  // With the flow, a thin melt takes a moment to set.
            box(world, {0, 0}, {199, 0}, material.name);
            world.apply(Paint{Box{{0, 0}, {199, 0}}, ink});
            const MaterialIndex& index = world.world().index();
            const std::string name = index[index.substance_of(product).id].name;
            for (int tick = 0; tick < ticks && !world.counts().contains(name); ++tick) world.step();
            return world.counts().contains(name);
        };
        if (material.heated) {
            CHECK(!after({.temperature = material.heated->at - 2}, 1, material.heated->into));
            CHECK(after({.temperature = material.heated->at + 2}, 1, material.heated->into));
        }
        if (material.cooled) {
            CHECK(!after({.temperature = material.cooled->at + 2}, 1, material.cooled->into));
            CHECK(after({.temperature = material.cooled->at - 2}, 1, material.cooled->into));
        }
        if (!material.crushed.empty()) CHECK(after({.crush = true}, 0, material.crushed));
        if (material.lifetime > 0 && !material.leaves.empty())
            CHECK(after({}, 2 * static_cast<int>(material.lifetime), material.leaves));
    }
}

TEST_CASE("every fuel catches from a flame, and is used up", "[long]") {
    for (const Material& material : builtin_materials()) {
        if (!material.burns || material.burns->spread == 0) continue;  // Such an explosive needs a blast.
        Sandbox world = blank({12, 6});
        box(world, {0, 5}, {11, 5}, material.name);
        for (int tick = 0; tick < 300; ++tick) {
            world.apply(Paint{Box{{0, 0}, {11, 4}}, {.material = "fire", .over = "empty"}});
            world.step();
        }
        run_ticks(world, 2 * static_cast<int>(material.burns->ticks));
        CAPTURE(material.name);
        CHECK(world.counts()[material.name] < 6);
    }
}

TEST_CASE("there are over 560 materials, and no two are alike but for their looks and weight") {
    Catalogue materials = builtin_materials();
    // Melts and ices that are made from another material's entry do not count.
    std::erase_if(materials, [](const Material& each) { return each.category == generated_shelf; });
    CHECK(materials.size() >= 560);
    const Catalogue named = materials;
    for (Material& material : materials) {
        CHECK(!material.description.empty());
        material.name = material.category = material.description = std::string();
        material.colours.clear();
        material.aliases.clear();
        material.grain = {};
        material.density = 0;
    }
    for (std::size_t index = 0; index < materials.size(); ++index) {
        CAPTURE(named[index].name);
        CHECK(std::ranges::count(materials, materials[index]) == 1);
    }
}

TEST_CASE("floating order follows density, and so is consistent for every triple") {
    const Catalogue materials = builtin_materials();
    Sandbox world = blank({250, 1});
    for (int x = 0; x < 200; ++x) box(world, {x, 0}, {x, 0}, materials[static_cast<std::size_t>(x) * 3].name);
    const MaterialTable& table = world.world().materials();
    for (MaterialId upper = 1; upper < table.first_solid(); ++upper) {
        for (MaterialId lower = 1; lower < table.first_solid(); ++lower) {
            const bool sinks = lower < table.physics(upper).lighter_below;
            if (sinks != (table[lower].density < table[upper].density))
                FAIL(table[upper].name << " on " << table[lower].name);
        }
    }
    CHECK(table.first_solid() > 60);
}

TEST_CASE("the materials that scripts rely on exist") {
    const MaterialIndex table(builtin_materials());
    for (const char* name : {"wall",       "stone",     "sand",  "water",   "oil",   "smoke",  "salt",
                             "salt water", "fire",      "plant", "slug",    "spout", "drain",  "ice",
                             "steam",      "lava",      "glass", "wood",    "ash",   "iron",   "copper",
                             "acid",       "gunpowder", "tnt",   "battery", "lamp",  "switch", "heater"}) {
        CHECK(table.has(name));
    }
}

TEST_CASE("the encyclopedia tells what makes a material, what it becomes and what it reacts with") {
    const Catalogue materials = builtin_materials();
    const MaterialFacts facts = facts_of(*std::ranges::find(materials, "ice", &Material::name), materials);
    CHECK(std::ranges::count(facts.made_from, "water, below 0 °C", &Fact::text) == 1);
    CHECK(std::ranges::count(facts.becomes, "above 0 °C → water", &Fact::text) == 1);
    CHECK(std::ranges::count(facts.reacts, "with salt, above -21 °C → salt water", &Fact::text) == 1);
}

TEST_CASE("the manual's catalogue is what `scree materials --markdown` prints") {
    CHECK((read_file(source_file("docs/catalogue.md")) == catalogue_as_markdown(builtin_materials())));
}

TEST_CASE("the palette opens on twelve basics, and has shelves, favourites, recents and a search") {
    const Catalogue materials = builtin_materials();
    Palette palette;
    Preferences preferences;
    const auto names = [&] {
        std::vector<std::string> found;
        for (const std::size_t index : palette.listed(materials, preferences))
            found.push_back(materials[index].name);
        return found;
    };
    CHECK(names().size() == 12);
    palette.shelf = "metals";
    CHECK(names().front() == "iron");
    for (const char* name : {"gold", "egg", "gold"})
        note_recent(preferences.recent_materials, std::string(name));
    palette.shelf = "recent";
    CHECK(names() == std::vector<std::string>{"gold", "egg"});
    preferences.favourites = {"tin"};
    palette.shelf = "favourites";
    CHECK(names() == std::vector<std::string>{"tin"});
    palette.search = " SALT";
    CHECK(names().front() == "salt");
    CHECK(std::ranges::count(names(), "slug") == 1);  // by its description
    palette.search = "iron";
    CHECK(names().front() == "iron");
    palette.search = "creature";
    CHECK(std::ranges::count(names(), "bee") == 1);  // by its tag
    for (const auto& [word, meant] : {std::pair{"bomb", "tnt"},
                                      {"paint", "dye"},
                                      {"rain", "cloud"},
                                      {"dirt", "soil"},
                                      {"vulcano", "lava"},
                                      {"explosion", "tnt"},
                                      {"radiation", "fallout"}}) {
        palette.search = word;
        CHECK(std::ranges::count(names(), meant) == 1);
    }
    palette.search = "human";
    CHECK(palette.listed_species().at(0) == species_id_of("person"));
}

}  // namespace scree::test
