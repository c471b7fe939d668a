#include <algorithm>

#include "disk.hpp"
#include "materials/material_facts.hpp"
#include "services/palette.hpp"
#include "testing.hpp"
#include "world.hpp"

namespace scree::test {
namespace {

std::string partner_for(const std::string& name, const Catalogue& materials) {
    if (name == "open") return "empty";
    const auto tagged = std::ranges::find_if(
        materials, [&](const Material& other) { return std::ranges::count(other.tags, name) > 0; });
    const bool is_material = std::ranges::count(materials, name, &Material::name) > 0;
    return is_material || tagged == materials.end() ? name : tagged->name;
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
    const MaterialTable& table = world.world().materials();
    const std::string partner =
        reaction.with.empty() ? "wall" : partner_for(reaction.with, world.materials());
    const Point step = reaction.side == Side::Below   ? Point{0, 1}
                       : reaction.side == Side::Above ? Point{0, -1}
                                                      : Point{1, 0};
    Ink own{.material = material.name};
    if (!reaction.of.empty()) own.of = reaction.of;
    if (reaction.above > -273) own.temperature = std::min(reaction.above + 0.25, reaction.below);
    if (reaction.above == -273 && reaction.below < 10'000) own.temperature = reaction.below - 0.25;
    const auto is = [&](Point at, const std::string& product, const std::string& before) {
        return world.world().material_at(at) == table.substance_of(product.empty() ? before : product).id;
    };
    for (int round = 0; round < 20 + static_cast<int>(0.06 / reaction.chance); ++round) {
        for (Point at{1, 1}; at.x < 3 * trials; at.x += 3) {
            world.apply(Paint{Disc{at}, own});
            world.apply(Paint{Disc{at + step}, {.material = partner}});
            if (reaction.charged) world.apply(Paint{Box{at, at + step}, {.spark = true}});
        }
        if (reaction.pressure_above > 0) press_evenly(world, reaction.pressure_above + 2);
        world.step();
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

TEST_CASE("every change of phase, end of life and crushing happens") {
    for (const Material& material : builtin_materials()) {
        CAPTURE(material.name);
        const auto after = [&](const Ink& ink, int ticks, const std::string& product) {
            Sandbox world = levelling({200, 1});  // With the flow, a thin melt takes a moment to set.
            box(world, {0, 0}, {199, 0}, material.name);
            world.apply(Paint{Box{{0, 0}, {199, 0}}, ink});
            const MaterialTable& table = world.world().materials();
            const std::string name = table[table.substance_of(product).id].name;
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
        if (!material.burns) continue;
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

TEST_CASE("there are over 150 materials, and no two are alike but for their looks and weight") {
    Catalogue materials = builtin_materials();
    CHECK(materials.size() >= 150);
    // The latecomer makes way when a player's own fill the table.
    CHECK(materials.size() - 1 + limits::own_materials <= limits::materials);
    const Catalogue named = materials;
    for (Material& material : materials) {
        CHECK(!material.description.empty());
        material.name = material.category = material.description = std::string();
        material.colours.clear();
        material.grain = {};
        material.density = 0;
    }
    for (std::size_t index = 0; index < materials.size(); ++index) {
        CAPTURE(named[index].name);
        CHECK(std::ranges::count(materials, materials[index]) == 1);
    }
}

TEST_CASE("floating order follows density, and so is consistent for every triple") {
    const MaterialTable table(builtin_materials());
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
    const MaterialTable table(builtin_materials());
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
    CHECK(std::ranges::count(facts.reacts, "with salt → salt water", &Fact::text) == 1);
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
}

}  // namespace scree::test
