#include "share_code.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sstream>

#include "air/air_access.hpp"
#include "cell_layers.hpp"
#include "compression.hpp"
#include "dependencies.hpp"
#include "save/byte_parts.hpp"
#include "scene/scene.hpp"

namespace scree {
namespace {

// A vessel keeps its pressure, in eighths of a unit. Ripples and wind would only make the code long.
void keep_pressure(const World& from, World& to) {
    constexpr int eighth = air_unit / 8;
    const Rect blocks = blocks_of(Rect::of(from.size()));
    for (Point block; block.y < blocks.bottom; ++block.y) {
        for (block.x = 0; block.x < blocks.right; ++block.x) {
            const auto coarse = [&](AirPlane plane) { return *from.air.at(plane, block) / eighth * eighth; };
            if (std::abs(coarse(AirPressure)) >= air_unit)
                add_air(to, block, coarse(AirPressure), coarse(AirFading));
        }
    }
}

// Returns the world without its cells, and without those of the player's materials that it does not need.
Sandbox shell_of(const Sandbox& sandbox, Snapshot snapshot) {
    const World& world = sandbox.world();
    std::vector<std::string> names = materials_to_come(sandbox, sandbox.pending());
    std::ranges::copy(names_in(snapshot), std::back_inserter(names));
    const Catalogue needed =
        with_definitions(builtin_materials(), dependencies_of(names, sandbox.materials()));
    Sandbox shell(
        World(world.size(), std::make_shared<MaterialTable>(needed), world.counters, world.settings()));
    snapshot.planes = {};
    snapshot.materials = {"empty"};
    snapshot.components.for_each([]<class Kind>(Kind, auto& value) { Kind::abridge(value); });
    put_snapshot(snapshot, shell.world());
    keep_pressure(world, shell.world());
    shell.about() = sandbox.about();
    return shell;
}

}  // namespace

std::string write_share_code(const Sandbox& sandbox, Shared what) {
    Snapshot snapshot = snapshot_of(sandbox.world());
    const std::vector<std::string> names = snapshot.materials;
    RawAttachments attachments;
    std::string document;
    append_part(document,
                write_scene(shell_of(sandbox, std::move(snapshot)), sandbox.pending(), &attachments, names));
    append_part(document, fmt::format("{}", fmt::join(names, "\n")));
    for (const auto& attachment : attachments) append_part(document, compress(attachment));
    return seal_code({what, document, pack_cells(sandbox.world(), names)});
}

Sandbox read_share_code(std::string_view text, const LoadOptions& options, Warnings& warnings) {
    const CodeContents contents = unseal_code(text);
    const std::vector<std::string_view> parts = take_parts(contents.document);
    if (parts.size() < 2) throw Error(damaged_code);
    const std::vector<std::string_view> attachments(parts.begin() + 2, parts.end());
    std::vector<std::string> names;
    std::istringstream lines{std::string(parts[1])};
    for (std::string name; names.size() <= limits::materials && std::getline(lines, name);)
        names.push_back(name);

    Sandbox sandbox = read_scene(parts[0], options, warnings, &attachments);
    unpack_cells(contents.cells, names, sandbox.world());
    return sandbox;
}

std::string share_code(const Sandbox& sandbox) {
    return write_share_code(sandbox, Shared::Scene);
}

}  // namespace scree
