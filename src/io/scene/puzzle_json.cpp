#include "puzzle_json.hpp"

#include "json/command_json.hpp"
#include "json/field_json.hpp"
#include "json/json_writer.hpp"
#include "json/snapshot_json.hpp"
#include "paint.hpp"

namespace scree {
namespace {

std::vector<JsonValue> few_items(JsonValue list) {
    std::vector<JsonValue> items = list.items();
    if (items.empty() || items.size() > Puzzle::longest_list)
        list.fail(fmt::format("expected 1 to {} of these", Puzzle::longest_list));
    return items;
}

Rect read_corners(JsonFields& fields, Size world) {
    const JsonValue from = fields.need("from");
    const Point first = read_point(from);
    const Rect box = Rect::between(first, read_point(fields.need("to")));
    if (box.clipped(Rect::of(world)).empty()) from.warn("this box is wholly outside the world");
    return box;
}

bool is_in_palette(const Puzzle& puzzle, std::string_view material) {
    return std::ranges::count(puzzle.palette, material, &Puzzle::Supply::material) > 0;
}

JsonOut write_corners(Rect area) {
    return {{"from", write_point(area.first())}, {"to", write_point(area.last())}};
}

std::string read_material_name(JsonFields& fields, const MaterialIndex& materials, bool is_draft) {
    if (is_draft) return folded(fields.need("material").text());
    return materials[read_material(fields.need("material"), materials)].name;
}

Puzzle::Goal read_goal(JsonFields& fields, const World& world, bool is_draft) {
    Puzzle::Goal goal{fields.need("text").text(), read_material_name(fields, world.index(), is_draft),
                      read_corners(fields, world.size())};
    if (const auto most = fields.take("most")) {
        goal.least = 0;
        goal.most = most->integer(0, Puzzle::Goal::any_number);
    }
    if (const auto least = fields.take("least")) goal.least = least->integer(0, goal.most);
    if (const auto live = fields.take("live")) goal.live = live->truth();
    if (const auto after = fields.take("after")) goal.after = after->counter();
    return goal;
}

std::vector<Paint> read_solution(JsonValue list, const Puzzle& puzzle, const World& world) {
    std::vector<Paint> strokes;
    std::int64_t cost = 0;
    for (const TimedCommand& each : read_commands(list, world.index())) {
        const Paint* const stroke = std::get_if<Paint>(&each.command);
        if (stroke == nullptr || each.tick != 0 ||
            stroke->ink != Ink{.material = stroke->ink.material.value_or("")})
            list.fail("each step of a solution is a shape and a material, and no more");
        // Each step also scans the world, to count what is left of the supply.
        cost +=
            list.blamed([&] { return check(*stroke, world.index(), world.size()); }) + world.size().area();
        if (cost > limits::cells_drawn_per_tick)
            list.fail("this solution is too long for a world of this size");
        const std::string name = folded(stroke->ink.material.value_or(""));
        if (name != "empty" && !is_in_palette(puzzle, name))
            list.warn(fmt::format("{} is not in the palette, and will be left out", in_quotes(name)));
        strokes.push_back(*stroke);
    }
    return strokes;
}

Puzzle read_rules(JsonValue object, const World& world, bool is_draft) {
    JsonFields fields(object);
    Puzzle puzzle;
    const auto for_each_in = [&](std::string_view key, const auto& read) {
        const std::optional<JsonValue> list = is_draft ? fields.take(key) : fields.need(key);
        if (!list || (is_draft && list->items().empty())) return;
        for (const JsonValue item : few_items(*list)) {
            JsonFields entry(item);
            read(entry);
            entry.warn_of_the_rest();
        }
    };
    for_each_in("palette", [&](JsonFields& entry) {
        const std::string name = read_material_name(entry, world.index(), is_draft);
        if (name == "empty") object.fail(R"(a palette cannot hold "empty")");
        if (is_in_palette(puzzle, name))
            object.fail(fmt::format("{} is in the palette twice", in_quotes(name)));
        puzzle.palette.push_back({name, entry.need("cells").integer(1, Puzzle::Goal::any_number)});
    });
    for_each_in("areas",
                [&](JsonFields& entry) { puzzle.areas.push_back(read_corners(entry, world.size())); });
    for_each_in("goals",
                [&](JsonFields& entry) { puzzle.goals.push_back(read_goal(entry, world, is_draft)); });
    if (const auto hint = fields.take("hint")) puzzle.hint = hint->text();
    if (const auto chapter = fields.take("chapter")) puzzle.chapter = chapter->text();
    if (const auto stars = fields.take("stars")) {
        const int two = stars->pair().first.integer(0, Puzzle::Goal::any_number);
        puzzle.stars = {two, stars->pair().second.integer(0, two)};
    }
    if (const auto solution = fields.take("solution")) {
        try {
            puzzle.solution = read_solution(*solution, puzzle, world);
        } catch (const Error&) {
            // The world may have changed under a draft, and must open all the same.
            if (!is_draft) throw;
            solution->warn("this solution no longer suits the world, and is left out");
        }
    }
    fields.warn_of_the_rest();
    return puzzle;
}

}  // namespace

Puzzle read_puzzle(JsonValue object, const World& world) {
    return read_rules(object, world, /*is_draft=*/false);
}

Puzzle read_puzzle_draft(JsonValue object, const World& world) {
    return read_rules(object, world, /*is_draft=*/true);
}

JsonOut write_puzzle(const Puzzle& puzzle) {
    JsonOut out = JsonOut::object();
    for (const auto& [material, cells] : puzzle.palette)
        out["palette"].push_back({{"material", material}, {"cells", cells}});
    for (const Rect area : puzzle.areas) out["areas"].push_back(write_corners(area));
    for (const Puzzle::Goal& goal : puzzle.goals) {
        JsonOut entry = {{"text", goal.text}, {"material", goal.material}, {"least", goal.least}};
        entry.update(write_corners(goal.area));
        if (goal.most != Puzzle::Goal::any_number) entry["most"] = goal.most;
        if (goal.live) entry["live"] = true;
        if (goal.after > 0) entry["after"] = goal.after;
        out["goals"].push_back(std::move(entry));
    }
    if (!puzzle.hint.empty()) out["hint"] = puzzle.hint;
    if (!puzzle.chapter.empty()) out["chapter"] = puzzle.chapter;
    if (puzzle.stars) out["stars"] = *puzzle.stars;
    std::vector<TimedCommand> steps;
    for (const Paint& stroke : puzzle.solution) steps.push_back({0, stroke});
    if (!steps.empty()) out["solution"] = write_commands(steps);
    return out;
}

}  // namespace scree
