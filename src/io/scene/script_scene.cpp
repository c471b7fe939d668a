#include "script_scene.hpp"

#include <sstream>

#include "components/script_component.hpp"

namespace scree {

Sandbox read_script_scene(std::string_view text, const LoadOptions& options) {
    const std::string source = tidy_source(text);
    Sandbox sandbox({640, 360}, options.materials, options.seed.value_or(0));
    sandbox.world().script.source = SharedText(source);
    About& about = sandbox.about();
    std::istringstream lines(source);
    for (std::string line; std::getline(lines >> std::ws, line) && line.starts_with("-- ");) {
        std::string& part = about.title.empty() ? about.title : about.description;
        part += line.substr(part.empty() ? 3 : 2);
        if (lines.peek() == '\n') break;
    }
    return sandbox;
}

}  // namespace scree
