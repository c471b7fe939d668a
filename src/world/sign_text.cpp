#include "sign_text.hpp"

#include <fmt/core.h>

#include "air/air_access.hpp"
#include "snapshot.hpp"
#include "text.hpp"

namespace scree {

std::vector<Sign> shown_signs(const World& world) {
    std::optional<std::array<std::int64_t, 256>> counts;
    const auto readout = [&](const std::string& word, Point at) -> std::optional<std::string> {
        constexpr std::string_view count = "count ";
        // Adding zero turns a negative zero into a plain one.
        if (word == "temperature")
            return fmt::format("{:.0f} °C", std::round(world.temperature_at(at)) + 0.0);
        if (word == "pressure")
            return fmt::format("{:.1f}", std::round(10 * pressure_at(world, at)) / 10 + 0.0);
        if (word == "material") return world.materials()[world.material_at(at)].name;
        if (!word.starts_with(count) || !world.index().has(word.substr(count.size()))) return std::nullopt;
        if (!counts) counts = histogram(world.grid, MaterialPlane, Rect::of(world.size()));
        const std::optional<MaterialId> id = world.materials().find(word.substr(count.size()));
        return std::to_string(id ? (*counts)[*id] : 0);
    };
    std::vector<Sign> signs = world.signs();
    for (auto& [at, text] : signs) {
        for (std::size_t open = text.find('{'); open != std::string::npos; open = text.find('{', open + 1)) {
            const std::size_t close = text.find('}', open);
            if (close == std::string::npos) break;
            if (const auto value = readout(folded(text.substr(open + 1, close - open - 1)), at))
                text.replace(open, close + 1 - open, *value);
        }
    }
    return signs;
}

}  // namespace scree
