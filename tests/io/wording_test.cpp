#include "materials/wording.hpp"

#include "materials/material_facts.hpp"
#include "testing.hpp"

namespace scree::test {

TEST_CASE("initials and gates keep their capitals, and other names gain none") {
    CHECK(material_title("tnt") == "TNT");
    CHECK(material_title("and gate") == "AND gate");
    CHECK(material_title("salt water") == "Salt water");
    CHECK(material_word("wet tnt") == "wet TNT");
    CHECK(material_word("rock and soil") == "rock and soil");
}

TEST_CASE("text has the same lines whichever way they end") {
    const std::string text = GENERATE("a\n\nb", "a\r\n\r\nb\r\n", "a\r\rb\r", "a\n\rb\n");
    CHECK(lines_of(text) == std::vector<std::string>{"a", "", "b"});
}

TEST_CASE("tags are put into words, and one that a player made up is quoted") {
    CHECK(anything_tagged("creature") == "any creature");
    CHECK(anything_tagged("frozen") == "anything frozen");
    CHECK(anything_tagged("wobbles") == "anything tagged “wobbles”");
    CHECK(tags_sentence({.name = "eel", .tags = {"creature", "wet", "wobbles"}}) ==
          "It counts as a creature, wet and “wobbles”.");
    for (const Material& material : builtin_materials()) CHECK_THAT(tags_sentence(material), !says("“"));
}

TEST_CASE("no line of the encyclopedia has a bare tag, or a power of ten", "[long]") {
    const Catalogue materials = builtin_materials();
    std::string lines;
    for (const Material& material : materials) {
        const MaterialFacts facts = facts_of(material, materials);
        for (const auto* list : {&facts.made_from, &facts.becomes, &facts.reacts}) {
            for (const Fact& fact : *list) lines += fact.text + " \n";
        }
    }
    CHECK(lines.find("with anything frozen") != std::string::npos);
    for (const char* raw : {"with frozen", "with creature", "with wet →", "tnt", "tagged", "e+0"}) {
        CAPTURE(raw);
        CHECK(lines.find(raw) == std::string::npos);
    }
}

TEST_CASE("a part's setting reads as its slider does") {
    const auto kind_of = [](Behaviour behaviour) {
        return part_kind_of({.name = "part", .behaviour = behaviour});
    };
    CHECK(setting_text(kind_of(Behaviour::Spout), 0.25) == "25%");
    CHECK(setting_text(kind_of(Behaviour::Spout), 0) == "Off");
    CHECK(setting_text(kind_of(Behaviour::Piston), 1) == "1 cell");
    CHECK(setting_text(kind_of(Behaviour::Heater), 400) == "400 °C");
}

}  // namespace scree::test
