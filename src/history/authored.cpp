#include "authored.hpp"

#include <algorithm>

#include "built_in.hpp"
#include "world.hpp"

namespace scree {

std::vector<Command> Authored::commands() const {
    std::vector<Command> all;
    if (!materials.empty()) all.emplace_back(Define{materials});
    if (script) all.emplace_back(Script{.source = script});
    return all;
}

Authored authored_after(const Timeline& timeline) {
    Authored found;
    std::size_t run = timeline.position().commands_run;
    for (std::size_t index = timeline.position().entry; index < timeline.entries().size(); ++index) {
        for (const TimedCommand& timed :
             std::span(timeline.entries()[index].commands).subspan(std::exchange(run, 0))) {
            if (const auto* define = std::get_if<Define>(&timed.command))
                found.materials = with_definitions(std::move(found.materials), define->materials);
            if (const auto* script = std::get_if<Script>(&timed.command); script != nullptr && script->source)
                found.script = script->source;
        }
    }
    return found;
}

Authored authored_since(const Sandbox& then, const Sandbox& now) {
    Authored found{own_materials(now.materials())};
    std::erase_if(found.materials, [&](const Material& material) {
        return std::ranges::count(then.materials(), material) > 0;
    });
    // A script that was cleared away with its world is one of the things to get back.
    if (const ScriptState& script = now.world().script;
        script.exists() && script.source != then.world().script.source)
        found.script = std::string(script.source.view());
    return found;
}

}  // namespace scree
