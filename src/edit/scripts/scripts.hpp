#pragma once

#include <nlohmann/json_fwd.hpp>

#include "scree/command.hpp"
#include "world.hpp"

// Each run of a script has a fresh Lua state, so only its table `state` lasts. A failure stops the script,
// and tells the player; it never throws.
namespace scree {

// Starts a script that has never run. One that has is only asked what it wants of the window.
void open_script(World& world);
// From now on, this process runs no Lua. Worlds still hold their scripts.
void forbid_scripts();
// Call this at the end of a tick.
void tick_script(World& world);

std::int64_t check(const Script& command, const MaterialIndex& materials, Size world);
std::int64_t check(const Evaluate& command, const MaterialIndex& materials, Size world);
std::int64_t check(const Press& command, const MaterialIndex& materials, Size world);
void execute(const Script& command, World& world);
void execute(const Evaluate& command, World& world);
void execute(const Press& command, World& world);

nlohmann::json state_as_json(const ScriptState& script);

}  // namespace scree
