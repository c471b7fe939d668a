#include "preferences.hpp"

#include "disk.hpp"
#include "json_reader.hpp"
#include "json_writer.hpp"
#include "material_toml.hpp"

namespace scree {
namespace {

constexpr int preferences_format = 1;
constexpr Names<ThemeChoice, 3> theme_names{{"system", "dark", "light"}};
constexpr Names<WhenSlow, 3> when_slow_names{{"ask", "halve", "nothing"}};
constexpr std::array switches{std::pair{"full screen", &Preferences::full_screen},
                              std::pair{"light", &Preferences::light},
                              std::pair{"signs", &Preferences::signs},
                              std::pair{"minimap", &Preferences::minimap},
                              std::pair{"grid", &Preferences::grid},
                              std::pair{"snap", &Preferences::snap},
                              std::pair{"toured", &Preferences::toured}};
constexpr std::array lists{std::pair{"favourites", &Preferences::favourites},
                           std::pair{"solved", &Preferences::solved},
                           std::pair{"recent materials", &Preferences::recent_materials},
                           std::pair{"recent files", &Preferences::recent_files}};

Preferences read_preferences(std::string_view text) {
    Warnings unheard("");
    const JsonDocument document(text, unheard);
    JsonFields fields(document.root());
    Preferences read;
    if (const auto theme = fields.take("theme")) read.theme = theme->one_of(theme_names);
    if (const auto scale = fields.take("scale"))
        read.scale = scale->number(Preferences::least_scale, Preferences::most_scale);
    if (const auto window = fields.take("window")) {
        const auto [width, height] = window->pair();
        read.window = {width.integer(0, limits::coordinate), height.integer(0, limits::coordinate)};
    }
    if (const auto cells = fields.take("grid cells"))
        read.grid_cells = cells->integer(1, Preferences::most_grid);
    if (const auto when_slow = fields.take("when slow")) read.when_slow = when_slow->one_of(when_slow_names);
    if (const auto author = fields.take("author")) read.author = author->text();
    for (const auto& [key, member] : switches) {
        if (const auto value = fields.take(key)) read.*member = value->truth();
    }
    const auto items = [&](std::string_view key) {
        const auto list = fields.take(key);
        return list ? list->items() : std::vector<JsonValue>();
    };
    for (const auto& [key, member] : lists) {
        for (const JsonValue item : items(key)) (read.*member).push_back(item.text());
    }
    for (const JsonValue item : items("recent colours"))
        read.recent_colours.push_back(parse_colour(item.text()));
    return read;
}

std::string write_preferences(const Preferences& preferences) {
    JsonOut out = {{"format", preferences_format},
                   {"theme", theme_names.of(preferences.theme)},
                   {"scale", preferences.scale},
                   {"window", {preferences.window.width, preferences.window.height}},
                   {"grid cells", preferences.grid_cells},
                   {"when slow", when_slow_names.of(preferences.when_slow)},
                   {"author", preferences.author}};
    for (const auto& [key, member] : switches) out[key] = preferences.*member;
    for (const auto& [key, member] : lists) out[key] = preferences.*member;
    for (const Colour colour : preferences.recent_colours)
        out["recent colours"].push_back(colour_text(colour));
    return to_text(out);
}

}  // namespace

PreferenceFile::PreferenceFile(const std::filesystem::path& folder) {
    if (folder.empty()) return;
    file_ = folder / "settings.json";
    try {
        std::error_code absent;
        if (std::filesystem::exists(file_, absent))
            kept_ = naming(file_.string(), [&] { return read_preferences(read_file(file_)); });
    } catch (const Error& error) {
        problem_ = error.what();
    }
}

void PreferenceFile::keep(const Preferences& preferences) {
    if (file_.empty() || preferences == kept_) return;
    kept_ = preferences;
    writer_.add([file = file_, text = write_preferences(preferences)] {
        try {
            write_file(file, text);
        } catch (const Error&) {
            // They still hold for this run, and the autosave reports a folder that cannot be written.
        }
    });
}

}  // namespace scree
