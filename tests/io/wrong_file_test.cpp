// What a player is told of a file that is not what Scree expects.
#include "foreign.hpp"
#include "testing.hpp"
#include "toml/material_toml.hpp"

namespace scree::test {
namespace {

std::string in_utf16(std::string_view ascii, bool with_mark = true) {
    std::string wide = with_mark ? "\xff\xfe" : "";
    for (const char letter : ascii) wide += {letter, '\0'};
    return wide;
}

}  // namespace

TEST_CASE("a format that Scree does not read is named, whatever the file is called") {
    using namespace std::string_literals;
    const auto [start, name] = GENERATE(table<std::string, std::string>({
        {"\0\0\0\030ftypheic\0\0\0\0"s, "HEIC"},
        {"\0\0\0\034ftypavif\0\0\0\0"s, "AVIF"},
        {"\0\0\0\034ftypisom\0\0\0\0"s, "video"},
        {"II*\0\x08\0\0\0"s, "TIFF"},
        {"MM\0*\0\0\0\x08"s, "TIFF"},
        {"\xff\x0a\xfa\x7f", "JPEG XL"},
        {"%PDF-1.7\n", "PDF"},
        {"PK\3\4\x14\0"s, "zip archive"},
        {"\x1f\x8b\x08", "gzip"},
        {"\3757zXZ\0"s, "xz"},
        {"<svg width='3'>", "SVG"},
        {"<!DOCTYPE html>", "web page"},
    }));
    for (const char* file : {"photo.jpg", "world.scree", "scene.json", "download"})
        CHECK_THROWS_WITH(load_bytes(start + " and so on", file),
                          says(name) && says("does not read") && !says("UTF-8"));
}

TEST_CASE("a file of no known format is not taken for text") {
    CHECK_THROWS_WITH(imported({"\x13\x37\0\x99", 4}),
                      says("not a kind of file that Scree reads") && !says("save it as"));
}

TEST_CASE("text in another encoding is told to be saved as UTF-8") {
    const std::string material = "[cork]\nstate = 'powder'\n";
    CHECK_THROWS_WITH(read_materials(in_utf16(material)), says("UTF-16") && says("save it as UTF-8"));
    CHECK_THROWS_WITH(read_materials(in_utf16(material, false)), says("UTF-16") && says("save it as UTF-8"));
    CHECK_THROWS_WITH(read_materials(material + "description = 'Li\350ge'"),
                      says("line 3") && says("save it as UTF-8"));
    CHECK_THROWS_WITH(imported(in_utf16(share_code(blank({2, 2})))),
                      says("UTF-16") && says("save it as UTF-8"));
    CHECK_THROWS_WITH(imported("{\"title\": \"Li\350ge\"}"), says("line 1") && says("save it as UTF-8"));
}

TEST_CASE("a share code opens from any plain message, and in rich text says what is wrong") {
    const std::string code = share_code(blank({3, 2}));
    CHECK(imported("Look :-{ " + code + "\nBye").sandbox.size() == Size{3, 2});
    CHECK(imported("<html><style>p {}</style><p>" + code + "</p>").sandbox.size() == Size{3, 2});
    CHECK_THROWS_WITH(imported(R"({\rtf1\ansi )" + code + "}"), says("RTF") && says("save it as plain text"));
}

TEST_CASE("what a word processor or a chat did to a scene or a material file is named") {
    const auto [value, advice] = GENERATE(table<std::string, std::string>({
        {"“red”", "“ is a curly (smart) quote"},
        {"‘red’", "‘ is a curly (smart) quote"},
        {"\"red”", "” is a curly (smart) quote"},
        {"[\"rosé”, \"blue\"]", "” is a curly (smart) quote"},
        {"−40", "− is a dash"},
        {"\u00a040", "U+00A0"},
        {"40\u200b", "U+200B"},
        {"[1，2]", "， is a full-width sign: type a plain ,"},
    }));
    CHECK_THROWS_WITH(imported("{\n\"title\": " + value + "\n}"), says("line 2") && says(advice));
    CHECK_THROWS_WITH(read_materials("[cork]\ndescription = " + value + "\n"),
                      says("line 2") && says(advice));
}

TEST_CASE("a Markdown fence is named, and sound curly quotes are not blamed") {
    CHECK_THROWS_WITH(imported("```json\n{}\n```"), says("remove the lines of ```"));
    CHECK_THROWS_WITH(read_materials("```toml\n[cork]\n```"), says("remove the lines of ```"));
    CHECK_THROWS_WITH(imported(R"({"title": "Ann’s “pond”" "seed": 1})"),
                      says("not valid JSON") && !says("curly"));
}

}  // namespace scree::test
