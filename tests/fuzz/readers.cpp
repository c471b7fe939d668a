#include "readers.hpp"

#include <fmt/core.h>
#include <zstd.h>

#include <array>
#include <cstdlib>

#include "compression.hpp"
#include "foreign.hpp"
#include "import/games.hpp"
#include "import/pictures/picture_file.hpp"
#include "pictures.hpp"
#include "puzzle.hpp"
#include "save/byte_parts.hpp"
#include "save/save_file.hpp"
#include "scene/scene.hpp"
#include "seeds.hpp"
#include "share/share_code.hpp"
#include "toml/material_toml.hpp"

namespace scree::test {
namespace {

using Parts = std::vector<std::string>;

// In place of lengths, which an insertion would put out of step.
constexpr std::string_view between_parts = "\n=part=\n";

const LoadOptions& usual_options() {
    static const LoadOptions options;
    return options;
}

[[noreturn]] void fault(std::string_view what) {
    fmt::print(stderr, "FAULT: {}\n", what);
    std::abort();
}

void play_and_save(Sandbox sandbox) {
    constexpr std::int64_t most_cells = 4096;  // the time is better spent on other inputs
    if (sandbox.size().area() > most_cells) return;
    if (const auto& puzzle = sandbox.about().puzzle) {
        build_solution(*puzzle, sandbox.world(), [&](const Paint& step) { sandbox.apply(step); });
        is_solved(*puzzle, sandbox.world());
    }
    try {
        for (int tick = 0; tick < 3 && sandbox.size().area() <= most_cells; ++tick) sandbox.step();
    } catch (const Error&) {
        return;  // a scene's later commands may be past a limit
    }
    if (sandbox.size().area() > most_cells) return;
    try {
        picture_of(sandbox.world(), {});
        if (load_bytes(write_scene(sandbox, sandbox.pending()), "again", usual_options()).sandbox.hash() !=
            sandbox.hash())
            fault("the world came back changed");
    } catch (const Error& error) {
        fault(error.what());
    }
}

void open(std::string_view file) {
    play_and_save(load_bytes(file, "input", usual_options()).sandbox);
}

Parts cut(std::string_view input) {
    Parts parts;
    for (std::size_t end = 0; (end = input.find(between_parts)) != std::string_view::npos;) {
        parts.emplace_back(input.substr(0, end));
        input.remove_prefix(end + between_parts.size());
    }
    parts.emplace_back(input);
    return parts;
}

std::string loose(std::string_view attachment) {
    const auto bytes = decompress(attachment, ZSTD_getFrameContentSize(attachment.data(), attachment.size()));
    return std::string(between_parts) + std::string(bytes.begin(), bytes.end());
}

std::string packed(std::string_view part) {
    return compress({reinterpret_cast<const std::uint8_t*>(part.data()), part.size()});
}

// The document, the thumbnail, and the planes.
std::vector<std::string> save_seeds() {
    std::vector<std::string> all;
    for (const Sandbox& sandbox : seeds::worlds()) {
        const std::string save = write_save(sandbox);
        const SaveParts parts = split_save(save);
        all.push_back(fmt::format("{}{}{}", parts.document, between_parts, png_of(plain_picture({1, 1}, 0))));
        for (const std::string_view plane : std::span(parts.attachments).subspan(1))
            all.back() += loose(plane);
    }
    all.push_back(write_save(blank({2, 2})));
    return all;
}

void feed_save(std::string_view input) {
    Parts parts = cut(input);
    for (std::size_t index = 2; index < parts.size(); ++index) parts[index] = packed(parts[index]);
    const std::string save =
        parts.size() == 1 ? parts.front() : join_save({parts.front(), {parts.begin() + 1, parts.end()}});
    open(save);
    if (looks_like_save(save)) preview_of_save(save);
}

// The cells, the document, the names, and the attachments. Or else the code as it is.
std::vector<std::string> code_seeds() {
    std::vector<std::string> all{"> \"" + share_code(blank({2, 2})) + '"'};
    for (const Sandbox& sandbox : seeds::worlds()) {
        const CodeContents contents = unseal_code(share_code(sandbox));
        const auto parts = take_parts(contents.document);
        all.push_back(fmt::format("{1}{0}{2}{0}{3}", between_parts, contents.cells, parts[0], parts[1]));
        for (const std::string_view attachment : std::span(parts).subspan(2)) all.back() += loose(attachment);
    }
    return all;
}

void feed_code(std::string_view input) {
    const Parts parts = cut(input);
    if (parts.size() == 1) return holds_share_code(input) ? open(input) : void();
    std::string document;
    for (std::size_t index = 1; index < parts.size(); ++index)
        append_part(document, index < 3 ? parts[index] : packed(parts[index]));
    open(seal_code({Shared::Scene, document, parts.front()}));
}

void feed_materials(std::string_view input) {
    const Catalogue own = read_definitions(input, usual_options().materials);
    const Catalogue all = with_definitions(usual_options().materials, own);
    check_own_material_count(all);
    Sandbox sandbox({12, 12}, all);
    int left = 0;
    for (const char* neighbour : {"water", "fire", "copper", "soil"})
        box(sandbox, {left += 2, 8}, {11, 11}, neighbour);
    for (const Material& material : own) box(sandbox, {1, 4}, {10, 8}, material.name, 0.5);
    sandbox.apply(Paint{Box{{0, 0}, {11, 11}}, {.spark = true}});
    play_and_save(std::move(sandbox));
}

// The input is the body of a hook, so that it may give commands.
void feed_script(std::string_view input) {
    Sandbox sandbox = blank({24, 16});
    sandbox.apply(Script{fmt::format("function on_tick(tick)\n{}\nend", input)});
    play_and_save(std::move(sandbox));
}

void feed_script_state(std::string_view input) {
    Sandbox sandbox = blank({4, 4});
    sandbox.apply(
        Script{"function on_tick() for key, value in pairs(state) do state[key] = { value } end end"});
    sandbox.world().script.data = SharedText(std::string(input));
    open(write_scene(sandbox, {}));
}

void feed_powder_toy(std::string_view input) {
    if (input.size() < 3 || input.starts_with("OPS")) return open(input);
    const auto byte = [&](std::size_t at) -> int { return static_cast<std::uint8_t>(input[at]); };
    open(ToySave{.blocks = {byte(1), byte(2)}, .version = byte(0)}.packed(input.substr(3)));
}

std::vector<std::string> powder_toy_seeds() {
    std::vector<std::string> all = seeds::powder_toy();
    all.push_back(ToySave{.particles = {{{1, 1}, 2}}}.bytes());
    return all;
}

// Red, green and blue for the first pixels of the image.
void feed_sandspiel(std::string_view input) {
    Picture data = plain_picture({300, 300}, 0xff000000);
    for (std::size_t at = 0; at < std::min(input.size(), 3 * data.pixels.size()); ++at)
        data.pixels[at / 3] |= Colour{static_cast<std::uint8_t>(input[at])} << (16 - 8 * (at % 3));
    if (is_sandspiel_data(data)) read_sandspiel(data, usual_options()).sandbox.step();
}

void feed_picture(std::string_view input) {
    static const LoadOptions of_sand{.picture_material = "sand", .picture_side = 5};
    const std::string file =
        is_png_file(input) ? with_fresh_chunk_sums(std::string(input)) : std::string(input);
    // A few bytes can make a vast, blank GIF or BMP, and the time is better spent on other inputs.
    constexpr std::int64_t most_pixels = 1'000'000;
    if (is_picture_file(file) && picture_file_size(file).area() > most_pixels) return;
    open(file);
    play_and_save(load_bytes(file, "input", of_sand).sandbox);
}

}  // namespace

std::span<const Reader> readers() {
    static constexpr std::array all{
        Reader{"save", save_seeds, feed_save, true},
        Reader{"scene", seeds::scenes, open, true},
        Reader{"materials", seeds::materials, feed_materials, true},
        Reader{"script", seeds::scripts, feed_script, true},
        Reader{"script-state", seeds::script_states, feed_script_state, true},
        Reader{"share-code", code_seeds, feed_code, true},
        Reader{"powder-toy", powder_toy_seeds, feed_powder_toy, false},
        Reader{"sandboxels", seeds::sandboxels, open, true},
        Reader{"sandspiel", [] { return std::vector<std::string>{"\2\1\1\5\1\3\21\7\7"}; }, feed_sandspiel,
               false},
        Reader{"picture", seeds::pictures, feed_picture, false}};
    return all;
}

}  // namespace scree::test
