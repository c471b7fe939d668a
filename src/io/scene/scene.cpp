#include "scene.hpp"

#include <set>

#include "file_limits.hpp"
#include "json/command_json.hpp"
#include "json/json_writer.hpp"
#include "json/settings_json.hpp"
#include "json/snapshot_json.hpp"
#include "puzzle_json.hpp"
#include "rows.hpp"
#include "share/dependencies.hpp"
#include "toml/material_toml.hpp"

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
// The player's own make way altogether if the two sets are too many, or do not fit together.
std::shared_ptr<const MaterialTable> read_catalogue(JsonFields& scene, Catalogue materials) {
    // The author meant the built-in materials of these names, and not a player's namesakes.
    const auto newcomers = scene.take("built in");
    for (const JsonValue name : newcomers ? newcomers->items() : std::vector<JsonValue>()) {
        if (const Material* const usual = built_in_material(folded(name.text())))
            materials = with_definitions(std::move(materials), {*usual});
    }
    const auto definitions = scene.take("definitions");
    if (!definitions) return std::make_shared<MaterialTable>(materials);
    const std::string& text = definitions->text();
    const auto on_top_of = [&](const Catalogue& base) {
        return definitions->blamed([&] {
            return std::make_shared<MaterialTable>(with_definitions(base, read_definitions(text, base)));
        });
    };
    try {
        return on_top_of(materials);
    } catch (const Error&) {
        if (own_materials(materials).empty()) throw;
        return on_top_of(builtin_materials());
    }
}

void read_state(JsonValue object, const std::vector<std::string_view>* attachments, World& world) {
    JsonFields state(object);
    world.counters.tick = state.need("tick").counter();
    world.counters.paintings = state.need("paintings").counter();
    if (const auto credit = state.take("neck credit")) world.counters.neck_credit = credit->counter();
    // The state has its own size, because the scene's may have been edited since.
    const Snapshot snapshot = read_cells(state, attachments, limits::world_cells);
    if (!object.blamed([&] { return put_snapshot(snapshot, world); }))
        object.fail(fmt::format("a world holds {} materials at once", limits::materials));
    if (snapshot.size == world.size()) put_air(snapshot, world);
    state.warn_of_the_rest();
}

JsonOut write_state(const World& world, Snapshot snapshot, RawAttachments* attachments) {
    JsonOut state = {{"tick", world.counters.tick},
                     {"paintings", world.counters.paintings},
                     {"neck credit", world.counters.neck_credit}};
    snapshot.components.of<SignComponent>().clear();  // The scene lists them where they can be edited.
    state.update(write_cells(snapshot, attachments));
    return state;
}

// Lists the newcomers among the materials that the world has, or is to be given.
std::set<std::string> newcomers_in(const Sandbox& sandbox, std::vector<std::string> names,
                                   const std::vector<TimedCommand>& commands) {
    std::ranges::copy(materials_to_come(sandbox, commands), std::back_inserter(names));
    const MaterialIndex& index = sandbox.world().index();
    std::erase_if(names,
                  [&](const std::string& name) { return !is_newcomer(index[index.find(name).value_or(0)]); });
    return {names.begin(), names.end()};
}

About read_about(JsonFields& scene) {
    About about;
    for (const auto& [key, member] : about_keys) {
        if (const auto value = scene.take(key)) about.*member = value->text();
    }
    const auto remixes = scene.take("remixes");
    for (const JsonValue item : remixes ? remixes->items() : std::vector<JsonValue>()) {
        if (about.remixes.size() == limits::remixes)
            remixes->fail(fmt::format("there may be {} of these at most", limits::remixes));
        JsonFields fields(item);
        const auto title = fields.take("title");
        about.remixes.push_back({title ? title->text() : "", fields.need("author").text()});
        fields.warn_of_the_rest();
    }
    return about;
}

}  // namespace

About read_about(std::string_view text) {
    Warnings unheard("");
    const JsonDocument document(text, unheard);
    JsonFields scene(document.root());
    return read_about(scene);
}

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
    const auto state = scene.take("state");
    const auto puzzle = scene.take("puzzle");
    const auto engine = scene.take("engine");
    // Scree always writes `flow` and `debris`. A save or a puzzle without them was made for neither.
    const bool is_new = !state && !puzzle && !engine;
    World world(size, read_catalogue(scene, options.materials), start, {.flow = is_new, .debris = is_new});
    if (const auto settings = scene.take("settings")) world.change(read_settings(*settings));

    std::vector<TimedCommand> commands;
    if (const auto list = scene.take("commands")) commands = read_commands(*list, world.index());
    if (state) read_state(*state, attachments, world);
    if (rows) read_rows(*rows, legend, world);
    SignComponent::paste(SignComponent::read(scene, size, {}), world, {});

    if (const auto script = scene.take("script")) world.script.source = SharedText(read_source(*script));

    Sandbox sandbox(std::move(world));
    sandbox.about() = read_about(scene);
    if (puzzle) sandbox.about().puzzle = std::make_shared<Puzzle>(read_puzzle(*puzzle, sandbox.world()));
    if (const auto draft = scene.take("puzzle draft"))
        sandbox.about().puzzle_draft = std::make_shared<Puzzle>(read_puzzle_draft(*draft, sandbox.world()));
    const bool other_engine = engine && engine->counter() != engine_version;
    scene.warn_of_the_rest();
    naming("commands", [&] { sandbox.schedule(std::move(commands)); });
    if (other_engine && !sandbox.pending().empty()) {
        engine->warn("this was made with another version of the engine, and may play out differently");
    }
    return sandbox;
}

std::string write_scene(const Sandbox& sandbox, const std::vector<TimedCommand>& commands,
                        RawAttachments* attachments, std::span<const std::string> cells_to_come) {
    JsonOut scene = {{"format", format_version}, {"engine", engine_version}};
    for (const auto& [key, member] : about_keys) {
        if (!(sandbox.about().*member).empty()) scene[key] = sandbox.about().*member;
    }
    if (sandbox.about().remixes.size() > limits::remixes)
        throw Error(fmt::format("a scene credits {} others at most", limits::remixes));
    for (const Credit& credit : sandbox.about().remixes)
        scene["remixes"].push_back({{"title", credit.title}, {"author", credit.author}});
    scene["width"] = sandbox.size().width;
    scene["height"] = sandbox.size().height;
    scene["seed"] = sandbox.seed();
    SettingsChange settings = all_of(sandbox.settings());
    if (settings.neck == Neck{}) settings.neck.reset();
    scene["settings"] = write_settings(settings);
    if (const Catalogue own = own_materials(sandbox.materials()); !own.empty()) {
        const std::string definitions = write_materials(own);
        check_own_material_count(read_materials(definitions));  // A program may have made up any material.
        scene["definitions"] = definitions;
    }
    Snapshot snapshot = snapshot_of(sandbox.world());
    std::vector<std::string> names = names_in(snapshot);
    names.insert(names.end(), cells_to_come.begin(), cells_to_come.end());
    if (const auto newcomers = newcomers_in(sandbox, std::move(names), commands); !newcomers.empty())
        scene["built in"] = newcomers;
    if (attachments == nullptr) write_rows(sandbox.world(), scene);
    SignComponent::write(sandbox.signs(), scene, {});
    if (const auto& puzzle = sandbox.about().puzzle) scene["puzzle"] = write_puzzle(*puzzle);
    // An older Scree skips this key with a warning, and opens the scene for free play.
    if (const auto& draft = sandbox.about().puzzle_draft) scene["puzzle draft"] = write_puzzle(*draft);
    if (sandbox.world().script.exists()) scene["script"] = write_source(sandbox.world().script.source.view());
    if (!commands.empty()) scene["commands"] = write_commands(commands);
    scene["state"] = write_state(sandbox.world(), std::move(snapshot), attachments);
    return to_text(scene);
}

}  // namespace scree
