// Runs the examples of docs/modding.md, as they stand there.
#include <fmt/core.h>

#include "disk.hpp"
#include "testing.hpp"

namespace scree::test {
namespace {

std::vector<std::string> examples_in(std::string_view language) {
    const std::string page = read_file(source_file("docs/modding.md"));
    const std::string fence = fmt::format("```{}\n", language);
    std::vector<std::string> found;
    for (std::size_t at = page.find(fence); at != std::string::npos; at = page.find(fence, at)) {
        at += fence.size();
        found.push_back(page.substr(at, page.find("```", at) - at));
    }
    return found;
}

}  // namespace

TEST_CASE("the modding page's examples do what it says") {
    const TempFolder folder;
    for (int number = 0; const std::string& text : examples_in("toml"))
        folder.write(fmt::format("{}.toml", ++number), text);
    const LoadOptions options{.materials = with_material_folder(builtin_materials(), folder.path())};
    std::map<std::string, Sandbox> scenes;
    for (const std::string& text : examples_in("json")) {
        Loaded loaded = load_bytes(text, "example", options);
        CHECK(loaded.warnings.empty());
        const std::string title = loaded.sandbox.about().title;
        run_ticks(scenes.emplace(title, std::move(loaded.sandbox)).first->second, 300);
    }
    REQUIRE(scenes.size() == 3);
    CHECK(scenes.at("Fizz").counts() == Counts{{"carbon dioxide", 3}, {"water", 10}});
    CHECK(cells_of(scenes.at("Walker"), "walker") == std::vector<Point>{{4, 2}});
    // A cell each way in four ticks.
    CHECK(cells_of(scenes.at("Glider"), "life") ==
          std::vector<Point>{{77, 76}, {78, 77}, {76, 78}, {77, 78}, {78, 78}});
}

}  // namespace scree::test
