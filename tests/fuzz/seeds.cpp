#include "seeds.hpp"

#include "assets.hpp"
#include "foreign.hpp"
#include "photographs.hpp"
#include "save/save_file.hpp"
#include "scene/scene.hpp"
#include "share/picture_save.hpp"
#include "toml/material_toml.hpp"

namespace scree::test::seeds {

std::vector<Sandbox> worlds() {
    std::vector<Sandbox> all;
    for (std::uint64_t seed = 0; seed < 16; ++seed) {
        Random random(seed);
        Sandbox sandbox = blank({random.between(8, 24), random.between(8, 20)}, seed);
        if (seed % 4 == 0) {
            const Catalogue own = read_materials(assets::example_materials()[seed / 4 % 3].bytes);
            sandbox.apply(Define{own});
            box(sandbox, {1, 1}, {4, 3}, own.front().name, 0.5);
        }
        for (int count = 0; count < 6; ++count) {
            sandbox.apply(seed % 2 == 0 ? random.lively_command(sandbox)
                                        : random.body_command(sandbox.size()));
            sandbox.step();
        }
        sandbox.about() = {"Title", "Author", "Words", {{"Older", "Another"}}};
        std::vector<TimedCommand> later(4);
        for (TimedCommand& each : later) each = {sandbox.tick() + 1, random.edit(sandbox)};
        sandbox.schedule(later);
        all.push_back(std::move(sandbox));
    }
    return all;
}

std::vector<std::string> scenes() {
    std::vector<std::string> all{
        R"(// A comment
{"format": 1, "seed": 7, "legend": {"#": "stone", "≈": "salt water"}, "rows": ["#≈≈#", "##.#"],
 "settings": {"gravity": [0.5, 1], "edges": "open", "ambient": 20, "neck": {"grains": 24, "seconds": 18}},
 "signs": [{"at": [1, 1], "text": "A sign"}],
 "puzzle": {"palette": [{"material": "wood", "cells": 40}], "areas": [{"from": [0, 0], "to": [3, 1]}], "hint": "Think",
            "solution": [{"shape": "disc", "at": [2, 1], "material": "wood"}],
            "goals": [{"text": "Fill it", "material": "water", "from": [0, 0], "to": [2, 1], "least": 2}]}})"};
    for (const Sandbox& sandbox : worlds()) {
        all.push_back(write_scene(sandbox, sandbox.pending()));
        // Without the cells, which are mostly base64.
        std::vector<TimedCommand> commands = sandbox.pending();
        for (TimedCommand& each : commands) each.tick = 0;
        const std::string bare = write_scene(blank(sandbox.size()), commands);
        all.push_back(bare.substr(0, bare.rfind(",\n  \"state\"")) + '}');
    }
    for (const assets::File& stamp : assets::stamps()) all.emplace_back(stamp.bytes);
    return all;
}

std::vector<std::string> materials() {
    std::vector<std::string> all;
    for (const assets::File& file : assets::example_materials()) all.emplace_back(file.bytes);
    // Each seed is played, so the whole catalogue would take minutes.
    for (std::size_t index = 0; index < builtin_materials().size(); index += 7) {
        Material material = builtin_materials()[index];
        material.name += " too";
        all.push_back(write_materials({material}));
    }
    return all;
}

// NOLINTBEGIN(bugprone-suspicious-missing-comma): long scripts are wrapped.
std::vector<std::string> scripts() {
    return {
        "world.run { shape = 'box', from = { 1, 1 }, to = { 5, 4.5 }, material = 'wood', body = true } "
        "state.b = world.bodies()",
        "world.run { spawn = 'player', at = { 9, 15 } } world.run { equip = { flask = 'lava' } } state.p = "
        "world.player()",
        "world.run { input = { use = true, gear = 'pour', aim = { 3, 3 } } } state.a = { "
        "world.actors('rat'), input }",
        "world.generate(function(x, y) return math.noise(x / 3, y / 3, 2) > 0 and 'sand' end, 0, 0, 9, 9)",
        "world.set(2, 2, 'fire') world.swap(2, 2, 3, 3) state.f = { world.find('fire'), world.count('empty', "
        "0, 0, 5, 5) }",
        "print(world.material(1, 1), world.phase(1, 1), world.temperature(1, 1), world.pressure(1, 1), "
        "world.charged(1, 1))",
        "world.run { resize = { 9, 30 }, at = { 1, 1 } } world.run { define = '[a]\\nbased_on = \"sand\"' }",
        "ui.text(1, 2, 'a', '#ff0000') ui.bar(1, 2, 0.5, 'b') ui.button(5, 5, 'c') ui.label(1, 1, 2) "
        "game.camera(1, 2, 30)",
        "game.sound('chime', 1, 1) game.score(tick ^ 2) game.win('w') game.keys('a') game.behaviour('empty', "
        "print)",
        "local t = { 3, 1, 2 } table.sort(t) table.insert(t, 1, #t) table.move(t, 1, 2, 3) state.s = "
        "table.concat(t, ',')",
        "state[1] = ('%5.2f %q'):format(math.random(), 'x'):rep(2, '-'):sub(2):find('x', 1, true) "
        "pcall(error, {})",
        "for k, v in pairs(setmetatable({ a = 1, 2 }, { __index = table.pack(1) })) do print(next(state), k, "
        "v) end"};
}

// NOLINTEND(bugprone-suspicious-missing-comma)

std::vector<std::string> script_states() {
    return {R"({"a": [1, 2.5, "x", true, {}], "3": {"'4": -9223372036854775808}})", "[[], 1e300]"};
}

std::vector<std::string> powder_toy() {
    using namespace bson;
    const std::string sign = text("text", "{c:1|Caption}") + whole("x", 2) + whole("y", 3);
    const std::string settings = whole("gravityMode", 3) + real("customGravityX", 1) + whole("edgeMode", 2) +
                                 whole("airMode", 3) + truth("legacyEnable") + real("ambientAirTemp", 300) +
                                 whole("pmapbits", 9) + document("minimumVersion", whole("major", 90));
    const std::string extras = document("palette", whole("DEFAULT_PT_SAND", 2) + whole("MOD_PT_GOO", 300)) +
                               array("signs", document("0", sign)) + binary("wallMap", "\5\1\10\177") +
                               binary("fanMap", "\x90\x70\x10\xf0") +
                               document("authors", text("title", "Mine"));
    std::vector<std::string> all;
    for (int first = 1; first < 200; first += 25) {
        ToySave save{.blocks = {2, 2}, .more = first % 2 == 0 ? settings : extras};
        for (int index = 0; index < 25; ++index) {
            const auto some = static_cast<unsigned>(index);
            save.particles.push_back({{index % 8, index / 9},
                                      first + index,
                                      index % 2 * 900,
                                      some % 3 * 200,
                                      some % 4 * 13,
                                      some % 2 * 0xff804020,
                                      {index % 3, 0},
                                      some % 2 * 0x400});
        }
        all.push_back("\140\2\2" + save.body());
    }
    return all;
}

std::vector<std::string> sandboxels() {
    const auto save = [](std::string_view version, std::string_view cells) {
        return R"({"meta": {"saveVersion": ")" + std::string(version) +
               R"(", "name": "Mine", "desc": "Words"},
"saveConfig": {"width": 3, "height": 4, "border": 1, "voidY": true, "loopX": 1, "mods": ["a.js"], "settings": {"airtemp": 5}},
"codes": {"A": "element", "B": "molten_iron", "C": "temp"}, "pixelMap": )" +
               std::string(cells) + '}';
    };
    return {save("sb1", R"x([[0, {"element": "sand", "temp": 80, "color": "rgb(1,2,3)"}], [null,
{"element": "cloner", "clone": "water", "charge": 1}, {"element": "wood", "burning": true, "color": "#a0b0c0"}]])x"),
            save("sb2", R"("[[0×§©sand¦gold_scrap¦ice®0³],[¶A»B\"§C¼1600}]]")"),
            save("sb7", R"("[[¶©sand¦water®0×¤¶A»B\"§burning\"¥}]]")")};
}

std::vector<std::string> pictures() {
    const std::vector<int> samples(std::size_t{4} * 6, 1);
    const auto of_type = [&](int channels, const PngForm& form) {
        return png_of({3, 2}, {samples.begin(), samples.begin() + 6 * channels}, form);
    };
    const Picture photograph{{3, 2}, {0xffe02020, 0xff20c040, 0, 0xfff0e030, 0xff101010, 0xfff8f8f8}};
    return {
        jpeg_of(photograph, {.exif = exif_of(6)}),
        jpeg_of(photograph, {JpegForm::Colours::Ycck, true}),
        jpeg_of(photograph, {JpegForm::Colours::Grey}),
        webp_of(photograph, {.lossless = false}),
        webp_of(photograph, {.exif = exif_of(3, true), .margin = 2}),
        gif_of(photograph, {.interlaced = true, .margin = 1}),
        bmp_of(photograph),
        bmp_of({1, -1}, "abcd", {124, 32, 3, {0xff000000, 0xff0000, 0xff00, 0xff}}),
        bmp_of({5, 2}, {"\2\x11\0\0\0\3\x21\x20\0\2\1\0\1\x10\0\1", 16}, {40, 4, 2, {}, photograph.pixels}),
        of_type(4, {}),
        of_type(3, {.colour_type = 2, .depth = 16, .interlaced = true}),
        of_type(2, {.colour_type = 4, .gamma = 0.5}),
        of_type(1, {.colour_type = 0, .depth = 1, .clear_grey = 0}),
        of_type(1, {.colour_type = 3, .depth = 2, .palette = {0, 0xffd0b070}}),
        write_picture_save(plain_picture({2, 2}, 0), blank({2, 2}))};
}

}  // namespace scree::test::seeds
