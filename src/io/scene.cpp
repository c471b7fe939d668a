#include "scene.hpp"

#include "codecs.hpp"
#include "command_json.hpp"
#include "json_writer.hpp"
#include "material_toml.hpp"
#include "rows.hpp"
#include "snapshot.hpp"

namespace scree {
namespace {

constexpr std::array about_keys{std::pair{"title", &About::title}, std::pair{"author", &About::author},
                                std::pair{"description", &About::description}};

int read_side(JsonValue side) {
    return side.integer(1, limits::world_side);
}

Size read_size(JsonFields& scene, const std::optional<JsonValue>& rows) {
    const auto width = scene.take("width");
    const auto height = scene.take("height");
    if (!rows && !(width && height))
        throw Error(R"(a scene needs a size: "width" and "height", or else "rows")");
    const Size extent = rows ? extent_of(*rows) : Size{};
    return {width ? read_side(*width) : extent.width, height ? read_side(*height) : extent.height};
}

// The file's own definitions win, so that it plays as it did for its author.
Catalogue read_catalogue(JsonFields& scene, Catalogue materials) {
    const auto definitions = scene.take("definitions");
    if (!definitions) return materials;
    const std::string& text = definitions->text();
    return definitions->blamed([&] {
        Mentions mentions;
        for (Material& own : read_materials(text, &mentions)) {
            const auto clash = std::ranges::find(materials, own.name, &Material::name);
            (clash == materials.end() ? materials.emplace_back() : *clash) = std::move(own);
        }
        check_own_material_count(materials);
        check_mentions(mentions, materials);
        return materials;
    });
}

void read_state(JsonValue object, const std::vector<std::string_view>* attachments, World& world) {
    JsonFields state(object);
    Snapshot snapshot;
    // Its own size, because the scene's may have been edited since.
    snapshot.size = {read_side(state.need("width")), read_side(state.need("height"))};
    object.blamed([&] { limits::checked_world_size(snapshot.size); });
    world.counters.tick = state.need("tick").counter();
    world.counters.paintings = state.need("paintings").counter();
    if (const auto credit = state.take("neck credit")) world.counters.neck_credit = credit->counter();
    for (const JsonValue name : state.need("materials").items()) snapshot.materials.push_back(name.text());

    JsonFields planes(state.need("planes"));
    for (std::size_t plane = 0; plane < plane_count; ++plane) {
        const auto value = planes.take(plane_list[plane].name);
        if (!value) continue;
        const auto length = static_cast<std::size_t>(snapshot.size.area() * plane_list[plane].bytes);
        if (attachments != nullptr) {
            const auto part = static_cast<std::size_t>(value->whole(0, std::ssize(*attachments) - 1));
            snapshot.planes[plane] = value->blamed([&] { return decompress((*attachments)[part], length); });
        } else {
            const std::string& text = value->text();
            snapshot.planes[plane] = value->blamed([&] { return decompress(from_base64(text), length); });
        }
    }
    object.blamed([&] { restore_cells(snapshot, world); });
    planes.warn_of_the_rest();
    state.warn_of_the_rest();
}

JsonOut write_state(const World& world, std::vector<std::string>* attachments) {
    const Snapshot snapshot = snapshot_of(world);
    JsonOut planes;
    for (std::size_t plane = 0; plane < plane_count; ++plane) {
        if (snapshot.planes[plane].empty()) continue;
        std::string packed = compress(snapshot.planes[plane]);
        JsonOut& entry = planes[std::string(plane_list[plane].name)];
        if (attachments != nullptr) {
            entry = attachments->size();
            attachments->push_back(std::move(packed));
        } else {
            entry = to_base64(packed);
        }
    }
    return {{"width", snapshot.size.width},
            {"height", snapshot.size.height},
            {"tick", snapshot.counters.tick},
            {"paintings", snapshot.counters.paintings},
            {"neck credit", snapshot.counters.neck_credit},
            {"materials", snapshot.materials},
            {"planes", std::move(planes)}};
}

}  // namespace

void check_format(std::uint64_t format) {
    if (format == 0) throw Error("there is no format 0");
    if (format > format_version) {
        throw Error(fmt::format("format {} needs a newer Scree; this one reads up to format {}", format,
                                format_version));
    }
}

Sandbox read_scene(std::string_view text, const LoadOptions& options, Warnings& warnings,
                   const std::vector<std::string_view>* attachments) {
    const JsonDocument document(text, warnings);
    JsonFields scene(document.root());
    if (const auto format = scene.take("format")) check_format(format->counter());

    const auto rows = scene.take("rows");
    const auto legend = scene.take("legend");
    const auto seed = scene.take("seed");
    const Counters start{.seed = options.seed.value_or(seed ? seed->counter() : 0)};
    const Size size = read_size(scene, rows);
    World world(size, MaterialTable(read_catalogue(scene, options.materials)), start);
    if (const auto settings = scene.take("settings")) world.change(read_settings(*settings));

    std::vector<TimedCommand> commands;
    if (const auto list = scene.take("commands")) {
        for (const JsonValue item : list->items()) commands.push_back(read_command(item, world.materials()));
    }
    if (const auto state = scene.take("state")) read_state(*state, attachments, world);
    if (rows) read_rows(*rows, legend, world);

    Sandbox sandbox(std::move(world));
    for (const auto& [key, member] : about_keys) {
        if (const auto value = scene.take(key)) sandbox.about().*member = value->text();
    }
    const auto engine = scene.take("engine");
    const bool other_engine = engine && engine->counter() != engine_version;
    scene.warn_of_the_rest();
    naming("commands", [&] { sandbox.schedule(std::move(commands)); });
    if (other_engine && !sandbox.pending().empty()) {
        engine->warn("this was made with another version of the engine, and may play out differently");
    }
    return sandbox;
}

std::string write_scene(const Sandbox& sandbox, std::vector<std::string>* attachments) {
    JsonOut scene = {{"format", format_version}, {"engine", engine_version}};
    for (const auto& [key, member] : about_keys) {
        if (!(sandbox.about().*member).empty()) scene[key] = sandbox.about().*member;
    }
    scene["width"] = sandbox.size().width;
    scene["height"] = sandbox.size().height;
    scene["seed"] = sandbox.seed();
    SettingsChange settings = all_of(sandbox.settings());
    if (settings.neck == Neck{}) settings.neck.reset();
    scene["settings"] = write_settings(settings);
    if (const Catalogue own = own_materials(sandbox.materials()); !own.empty()) {
        const std::string definitions = write_materials(own);
        check_own_material_count(read_materials(definitions));  // a program may have made up any material
        scene["definitions"] = definitions;
    }
    if (attachments == nullptr) write_rows(sandbox.world(), scene);
    for (const TimedCommand& timed : sandbox.pending()) scene["commands"].push_back(write_command(timed));
    scene["state"] = write_state(sandbox.world(), attachments);
    return to_text(scene);
}

}  // namespace scree
