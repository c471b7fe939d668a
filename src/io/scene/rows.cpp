#include "rows.hpp"

#include <utf8.h>

#include <array>
#include <unordered_map>

#include "json/field_json.hpp"
#include "json/json_writer.hpp"
#include "paint.hpp"
#include "snapshot.hpp"
#include "table_fitting.hpp"

namespace scree {
namespace {

using Symbols = std::unordered_map<char32_t, MaterialId>;

// Gives the legend's materials their places in the world's table.
Symbols read_legend(const std::optional<JsonValue>& object, World& world) {
    Symbols legend{{U'.', empty_id}, {U' ', empty_id}};
    if (!object) return legend;
    EntrySet named;
    for (const auto& [symbol, name] : object->members()) named.set(read_material(name, world.index()));
    if (!fit_table(world, named))
        object->fail(fmt::format("a world holds {} materials at once", limits::materials));
    for (const auto& [symbol, name] : object->members()) {
        if (code_points(symbol) != 1) {
            object->fail(fmt::format("the key {} is not a single character", in_quotes(symbol)));
        }
        const MaterialId id = world.materials().id_of(name.text());
        if (legend.try_emplace(utf8::unchecked::peek_next(symbol.begin()), id).first->second != id) {
            object->fail(fmt::format("{} always stands for an empty cell", in_quotes(symbol)));
        }
    }
    return legend;
}

// Picks a letter of the material's name if one is free, so that the rows can be read and edited.
char32_t free_symbol(const Material& material, std::u32string_view taken) {
    const auto is_free = [&](char32_t symbol) { return taken.find(symbol) == std::u32string_view::npos; };
    std::string wishes = material.state == State::Solid ? "#=%" : "";
    if (material.state == State::Liquid) wishes += '~';
    for (const char letter : material.name + "abcdefghijklmnopqrstuvwxyz") {
        if (letter >= 'a' && letter <= 'z') wishes += {letter, static_cast<char>(letter - 'a' + 'A')};
    }
    for (const char wish : wishes + "0123456789@$&*+!?:;^") {
        if (is_free(static_cast<char32_t>(wish))) return static_cast<char32_t>(wish);
    }
    char32_t symbol = U'À';  // Some 400 Latin letters start here, all one column wide.
    while (!is_free(symbol)) ++symbol;
    return symbol;
}

}  // namespace

Size extent_of(JsonValue rows) {
    Size size;
    for (const JsonValue row : rows.items()) {
        size.width = std::max(size.width, static_cast<int>(code_points(row.text())));
        ++size.height;
    }
    return size;
}

void read_rows(JsonValue rows, const std::optional<JsonValue>& legend, World& world) {
    const Size size = world.size();
    const Symbols symbols = read_legend(legend, world);
    const std::vector<JsonValue> lines = rows.items();
    if (std::ssize(lines) > size.height) {
        rows.fail(fmt::format("there are {} rows, but the height is {}", lines.size(), size.height));
    }
    std::vector<MaterialId> cells;
    const auto read_line = [&](JsonValue line) {
        const std::string& text = line.text();
        if (const std::size_t length = code_points(text); std::cmp_greater(length, size.width)) {
            line.fail(fmt::format("this row has {} cells, but the width is {}", length, size.width));
        }
        auto found = symbols.find(U'.');
        for (auto next = text.begin(); next != text.end();) {
            const auto start = next;
            const char32_t symbol = utf8::unchecked::next(next);
            if (symbol != found->first) found = symbols.find(symbol);
            if (found == symbols.end()) {
                line.fail(fmt::format("the character {} at x = {} is missing from \"legend\"",
                                      in_quotes({start, next}), cells.size()));
            }
            cells.push_back(found->second);
        }
    };
    for (int y = 0; y < size.height; ++y) {
        cells.clear();
        if (y < std::ssize(lines)) read_line(lines[static_cast<std::size_t>(y)]);
        cells.resize(static_cast<std::size_t>(size.width), empty_id);
        set_row(world, y, cells);
    }
}

void write_rows(const World& world, JsonOut& scene) {
    const auto counts = histogram(world.grid, MaterialPlane, Rect::of(world.size()));
    std::array<std::string, 256> symbols{"."};
    std::u32string taken;
    JsonOut legend = JsonOut::object();
    for (const Material& material : world.index().catalogue()) {
        const MaterialId id = world.materials().find(material.name).value_or(empty_id);
        if (id == empty_id || counts[id] == 0) continue;
        taken += free_symbol(material, taken);
        utf8::append(taken.back(), symbols[id]);
        legend[symbols[id]] = material.name;
    }
    JsonOut rows = JsonOut::array();
    for (int y = 0; y < world.size().height; ++y) {
        std::string row;
        for (int x = 0; x < world.size().width; ++x) row += symbols[world.material_at({x, y})];
        rows.push_back(std::move(row));
    }
    scene["legend"] = std::move(legend);
    scene["rows"] = std::move(rows);
}

}  // namespace scree
