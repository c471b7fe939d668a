#include "rule_toml.hpp"

#include <map>

#include "material_table.hpp"
#include "names.hpp"

namespace scree {
namespace {

using RuleLegend = std::map<char, std::string>;
using RulePicture = std::array<std::string, picture_cells>;
using RuleRows = std::vector<std::string>;

struct WrittenRule {
    RuleRows before;
    RuleRows after;
    RuleLegend legend;
    double chance = 1;
    Symmetry symmetry = Symmetry::None;
    Veer turn = Veer::None;
};

RuleLegend usual_symbols() {
    RuleLegend symbols{{'.', "empty"}, {'_', std::string(open_cells)}};
    for (const std::string_view word : rule_words::all) symbols.emplace(word.front(), word);
    return symbols;
}

struct LegendTable {
    static RuleLegend read(const toml::node& node, Mentions& mentions) {
        if (!node.is_table()) throw Error(R"(expected letters and names, such as { w = "water" })");
        RuleLegend legend;
        for (const auto& entry : *node.as_table()) {
            const std::string_view letter = entry.first.str();
            if (letter.size() != 1 || std::isalpha(static_cast<unsigned char>(letter.front())) == 0)
                throw Error(fmt::format("{} is not one letter from a to z", in_quotes(letter)));
            const std::string name = folded(toml_keys::Text::read(entry.second, mentions));
            mentions.push_back({name, true, fmt::format("line {}", entry.second.source().begin.line)});
            legend.emplace(letter.front(), name);
        }
        return legend;
    }
    static toml::table write(const RuleLegend& legend) {
        toml::table table;
        for (const auto& [letter, name] : legend) table.insert(std::string(1, letter), name);
        table.is_inline(true);
        return table;
    }
};

constexpr std::array rule_keys{
    toml_keys::key<&WrittenRule::before, toml_keys::List<toml_keys::Text, 3, 3>>("before", true),
    toml_keys::key<&WrittenRule::after, toml_keys::List<toml_keys::Text, 3, 3>>("after", true),
    toml_keys::key<&WrittenRule::legend, LegendTable>("legend"),
    toml_keys::key<&WrittenRule::chance, toml_keys::Number<limits::chance>>("chance"),
    toml_keys::key<&WrittenRule::symmetry, toml_keys::Choice<symmetry_names>>("symmetry"),
    toml_keys::key<&WrittenRule::turn, toml_keys::Choice<veer_names>>("turn"),
};

RulePicture picture_from(const RuleRows& rows, const RuleLegend& symbols) {
    RulePicture picture;
    auto next = picture.begin();
    for (const std::string& written : rows) {
        std::string row = written;
        std::erase_if(row, [](char letter) { return letter == ' ' || letter == '\t'; });
        if (!std::ranges::all_of(row, [&](char symbol) { return symbols.contains(symbol); }))
            throw Error(fmt::format(R"({} has a symbol that is not one of ? @ ! # . _ or in "legend")",
                                    in_quotes(written)));
        if (row.size() != 3) throw Error(fmt::format("{} is not a row of three cells", in_quotes(written)));
        for (const char symbol : row) *next++ = symbols.at(symbol);
    }
    return picture;
}

RuleRows rows_from(const RulePicture& picture, RuleLegend& symbols, RuleLegend& legend) {
    RuleRows rows(3);
    for (std::size_t cell = 0; const std::string& word : picture) {
        auto symbol = std::ranges::find(symbols, word, &RuleLegend::value_type::second);
        if (symbol == symbols.end()) {
            char letter = !word.empty() && word.front() >= 'a' && word.front() <= 'z' ? word.front() : 'a';
            while (symbols.contains(letter)) letter = letter == 'z' ? 'a' : static_cast<char>(letter + 1);
            symbol = symbols.emplace(letter, word).first;
            legend.insert(*symbol);
        }
        std::string& row = rows[cell++ / 3];
        row += fmt::format("{}{}", row.empty() ? "" : " ", symbol->first);
    }
    return rows;
}

}  // namespace

MoveRule RuleTable::read(const toml::node& node, Mentions& mentions) {
    try {
        WrittenRule written = toml_keys::Table<rule_keys>::read(node, mentions);
        written.legend.merge(usual_symbols());
        MoveRule rule{picture_from(written.before, written.legend),
                      picture_from(written.after, written.legend), written.chance, written.symmetry,
                      written.turn};
        check_rule(rule);
        return rule;
    } catch (const toml_keys::PlacedError&) {
        throw;
    } catch (const Error& error) {
        throw toml_keys::PlacedError(fmt::format("line {}: {}", node.source().begin.line, error.what()));
    }
}

toml::table RuleTable::write(const MoveRule& rule) {
    WrittenRule written{{}, {}, {}, rule.chance, rule.symmetry, rule.turn};
    RuleLegend symbols = usual_symbols();
    written.before = rows_from(rule.before, symbols, written.legend);
    written.after = rows_from(rule.after, symbols, written.legend);
    return toml_keys::write_table<WrittenRule>(written, rule_keys);
}

}  // namespace scree
