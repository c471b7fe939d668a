#include "preferences.hpp"

#include <thread>
#include <utility>

#include "disk.hpp"
#include "json/json_reader.hpp"
#include "json/json_writer.hpp"
#include "raw_files.hpp"
#include "toml/material_toml.hpp"

namespace scree {
namespace {

constexpr int preferences_format = 1;
constexpr Names<ThemeChoice, 3> theme_names{{"system", "dark", "light"}};
constexpr Names<WhenSlow, 3> when_slow_names{{"ask", "halve", "nothing"}};
constexpr std::array switches{std::pair{"full screen", &Preferences::full_screen},
                              std::pair{"light", &Preferences::light},
                              std::pair{"flashes", &Preferences::flashes},
                              std::pair{"muted", &Preferences::muted},
                              std::pair{"signs", &Preferences::signs},
                              std::pair{"minimap", &Preferences::minimap},
                              std::pair{"paused sign", &Preferences::paused_sign},
                              std::pair{"simple", &Preferences::simple},
                              std::pair{"grid", &Preferences::grid},
                              std::pair{"snap", &Preferences::snap},
                              std::pair{"toured", &Preferences::toured}};
constexpr std::array texts{std::pair{"author", &Preferences::author}, std::pair{"site", &Preferences::site},
                           std::pair{"gallery", &Preferences::gallery}};
constexpr std::array lists{std::pair{"favourites", &Preferences::favourites},
                           std::pair{"gallery keys", &Preferences::gallery_keys},
                           std::pair{"discoveries", &Preferences::discoveries},
                           std::pair{"made", &Preferences::made},
                           std::pair{"solved", &Preferences::solved},
                           std::pair{"two stars", &Preferences::two_stars},
                           std::pair{"three stars", &Preferences::three_stars},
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
    if (const auto volume = fields.take("volume")) read.volume = volume->number(0, 1);
    if (const auto window = fields.take("window")) {
        const auto [width, height] = window->pair();
        read.window = {width.integer(0, limits::coordinate), height.integer(0, limits::coordinate)};
    }
    if (const auto cells = fields.take("grid cells"))
        read.grid_cells = cells->integer(1, Preferences::most_grid);
    if (const auto when_slow = fields.take("when slow")) read.when_slow = when_slow->one_of(when_slow_names);
    for (const auto& [key, member] : texts) {
        if (const auto value = fields.take(key)) read.*member = value->text();
    }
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
    const auto bindings = fields.take("controls");
    for (std::size_t control = 0; bindings && control < read.bindings.size(); ++control) {
        const auto keys = JsonFields(*bindings).take(control_names.spellings[control]);
        if (!keys) continue;
        const std::vector<JsonValue> codes = keys->items();
        for (std::size_t place = 0; place < read.bindings[control].size(); ++place)
            read.bindings[control][place] = place < codes.size()
                                                ? codes[place].integer(-255, std::numeric_limits<Key>::max())
                                                : key::none;
    }
    return read;
}

std::string write_preferences(const Preferences& preferences) {
    JsonOut out = {{"format", preferences_format},
                   {"theme", theme_names.of(preferences.theme)},
                   {"scale", preferences.scale},
                   {"volume", preferences.volume},
                   {"window", {preferences.window.width, preferences.window.height}},
                   {"grid cells", preferences.grid_cells},
                   {"when slow", when_slow_names.of(preferences.when_slow)}};
    for (const auto& [key, member] : texts) out[key] = preferences.*member;
    for (const auto& [key, member] : switches) out[key] = preferences.*member;
    for (const auto& [key, member] : lists) out[key] = preferences.*member;
    for (const Colour colour : preferences.recent_colours)
        out["recent colours"].push_back(colour_text(colour));
    for (std::size_t control = 0; control < preferences.bindings.size(); ++control)
        out["controls"][std::string(control_names.spellings[control])] = preferences.bindings[control];
    return to_text(out);
}

template <class Value>
void merge_into(Value& mine, const Value& base, const Value& theirs) {
    if (mine == base) mine = theirs;
}

// A list takes both sides' additions and removals.
template <class Item>
void merge_into(std::vector<Item>& mine, const std::vector<Item>& base, const std::vector<Item>& theirs) {
    if (mine == base) {
        mine = theirs;
        return;
    }
    const auto has = [](const std::vector<Item>& list, const Item& item) {
        return std::ranges::count(list, item) > 0;
    };
    std::erase_if(mine, [&](const Item& item) { return has(base, item) && !has(theirs, item); });
    std::ptrdiff_t place = 0;
    for (const Item& item : theirs) {
        if (!has(base, item) && !has(mine, item))
            mine.insert(mine.begin() + std::min(place, std::ssize(mine)), item);
        ++place;
    }
}

// Does a three-way merge. Where both sides have changed one setting since `base`, `mine` wins.
Preferences merged(Preferences mine, const Preferences& base, const Preferences& theirs) {
    const auto merge = [&](auto... members) {
        (merge_into(mine.*members, base.*members, theirs.*members), ...);
    };
    merge(&Preferences::theme, &Preferences::scale, &Preferences::volume, &Preferences::window,
          &Preferences::grid_cells, &Preferences::when_slow, &Preferences::recent_colours,
          &Preferences::bindings);
    for (const auto& [key, member] : texts) merge(member);
    for (const auto& [key, member] : switches) merge(member);
    for (const auto& [key, member] : lists) merge(member);
    return mine;
}

// Returns null if the lock cannot be had within a second. Writing without it risks less than never writing.
RawFile wait_for_lock(const std::filesystem::path& file) {
    constexpr int tries = 100;
    RawFile lock = open_and_lock(file);
    for (int tried = 1; !lock && tried < tries && may_write_to(file); ++tried) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1000) / tries);
        lock = open_and_lock(file);
    }
    return lock;
}

}  // namespace

std::string web_address(std::string_view typed) {
    std::string address(typed.substr(0, typed.find('#')));
    std::erase_if(address, [](unsigned char letter) { return letter <= ' '; });
    return address.empty() || address.find("://") != std::string::npos ? address : "https://" + address;
}

PreferenceFile::PreferenceFile(const std::filesystem::path& folder) {
    if (folder.empty()) return;
    file_ = folder / "settings.json";
    try {
        std::error_code absent;
        is_new_ = !std::filesystem::exists(file_, absent);
        if (!is_new_) kept_ = naming(file_.string(), [&] { return read_preferences(read_file(file_)); });
    } catch (const Error& error) {
        problem_ = error.what();
    }
    written_ = kept_;
}

void PreferenceFile::keep(const Preferences& preferences) {
    if (file_.empty() || preferences == kept_) return;
    kept_ = preferences;
    writer_.add([this, preferences] {
        try {
            naming(file_.string(), [&] { write(preferences); });
            failing_ = false;
        } catch (const Error& error) {
            if (!std::exchange(failing_, true)) failure_ = error.what();
        }
    });
}

void PreferenceFile::write(const Preferences& preferences) {
    make_folder(file_.parent_path());
    const RawFile lock = wait_for_lock(file_.parent_path() / ".settings.lock");
    Preferences on_disk = written_;
    try {
        on_disk = read_preferences(read_file(file_));
    } catch (const Error&) {
        // An absent or damaged file has nothing to keep.
    }
    write_file(file_, write_preferences(merged(preferences, written_, on_disk)));
    written_ = preferences;
}

std::optional<std::string> PreferenceFile::take_failure() {
    return writer_.is_idle() ? std::exchange(failure_, std::nullopt) : std::nullopt;
}

}  // namespace scree
