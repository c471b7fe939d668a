#include "listing.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>
#include <map>
#include <span>
#include <sstream>

#include "words.hpp"

namespace scree::gallery {
namespace {

constexpr std::size_t page_length = 24;
constexpr const char* entry_columns =
    "s.id, s.title, s.author, s.description, s.votes, s.remix_of, s.published, s.marks, s.status, s.owner, "
    "s.age, "
    "(SELECT v.scene FROM votes v WHERE v.scene = s.id AND v.voter = $1)";

Entry entry_from(const Row& row) {
    const Id source = number_of(row[5]);
    return {number_of(row[0]),
            text_of(row[1]),
            text_of(row[2]),
            text_of(row[3]),
            number_of(row[4]),
            source != 0 ? std::optional(source) : std::nullopt,
            number_of(row[6]),
            static_cast<unsigned>(number_of(row[7])),
            static_cast<Status>(number_of(row[8])),
            text_of(row[9]),
            static_cast<Age>(number_of(row[10])),
            number_of(row[11]) != 0};
}

// Each doubling of its votes makes a scene count as a day newer. After a week its votes no longer count,
// which puts it below all of that week's.
std::int64_t heat_of(const Entry& entry) {
    const double days = entry.age == Age::Week ? std::log2(static_cast<double>(entry.votes + 1)) : 0;
    return entry.published + std::llround(days * a_day);
}

// No word can begin with these signs.
std::string term_for(Age age) {
    return fmt::format("#{}", age_names.of(age));
}
std::string term_for(Mark mark) {
    return fmt::format("#{}", mark_names.of(mark));
}
std::string term_for_owner(const std::string& key) {
    return '@' + key;
}

std::set<std::string> terms_of(const Entry& entry) {
    if (entry.status == Status::Withdrawn) return {};
    std::set<std::string> terms{term_for_owner(entry.owner)};
    if (!entry.is_listed()) return terms;
    terms.merge(words_of(entry.title, true));
    terms.merge(words_of(entry.author));
    terms.merge(words_of(entry.description));
    for (const Age age : {Age::Week, Age::Month, Age::All}) {
        if (entry.age <= age) terms.insert(term_for(age));
    }
    for (const Mark mark : {Mark::Script, Mark::Puzzle, Mark::Materials}) {
        if (entry.has(mark)) terms.insert(term_for(mark));
    }
    return terms;
}

// The rarest comes first, since its postings are the ones to walk.
std::vector<std::string> terms_of(Connection& connection, const Query& query, const std::string& key) {
    constexpr std::size_t most_words = 8;
    std::set<std::string> terms = words_of(query.words);
    if (terms.size() > most_words)
        throw Refusal(400, fmt::format("a search has {} words at most", most_words));
    // A search for nothing but signs finds nothing.
    if (terms.empty() && query.words.find_first_not_of(' ') != std::string::npos) terms.insert("#none");
    if (query.with) terms.insert(term_for(*query.with));
    if (query.only_mine) terms.insert(term_for_owner(key));
    if (query.span != Age::All || terms.empty()) terms.insert(term_for(query.span));
    if (terms.size() == 1) return {*terms.begin()};
    // The older a term's tenth newest scene is, the rarer the term.
    std::multimap<Id, std::string> by_rarity;
    for (const std::string& term : terms)
        by_rarity.emplace(
            connection.number(
                "SELECT scene FROM postings WHERE term = $1 ORDER BY scene DESC LIMIT 1 OFFSET 9", {term}),
            term);
    std::vector<std::string> sorted;
    sorted.reserve(terms.size());
    for (const auto& [tenth, term] : by_rarity) sorted.push_back(term);
    return sorted;
}

std::pair<std::int64_t, Id> read_cursor(const std::string& text) {
    constexpr auto top = std::numeric_limits<std::int64_t>::max();
    std::pair cursor{top, top};
    std::istringstream in(text);
    if (!text.empty() && !(in >> cursor.first && in.get() == '_' && in >> cursor.second && in.eof()))
        throw Refusal(400, "after: this is not a cursor that a list gave");
    return cursor;
}

}  // namespace

std::vector<Entry> entries_where(Connection& connection, const std::string& key, const std::string& condition,
                                 Row parameters) {
    parameters.insert(parameters.begin(), key);
    std::vector<Entry> entries;
    connection.each(fmt::format("SELECT {} FROM scenes s WHERE {}", entry_columns, condition), parameters,
                    [&](const Row& row) { entries.push_back(entry_from(row)); });
    return entries;
}

Entry any_entry(Connection& connection, Id id) {
    const std::vector<Entry> found = entries_where(connection, "", "s.id = $2", {id});
    if (found.empty() || found.front().status == Status::Withdrawn) throw no_such_scene();
    return found.front();
}

Entry visible_entry(Connection& connection, Id id, const std::string& key) {
    for (const Entry& entry : entries_where(connection, key, "s.id = $2", {id})) {
        if (entry.is_listed() || (entry.owner == key && entry.status != Status::Withdrawn)) return entry;
    }
    throw no_such_scene();
}

Page page_of(Connection& connection, const Query& query, const std::string& key) {
    const auto [rank, id] = read_cursor(query.after);
    const std::vector<std::string> terms = terms_of(connection, query, key);
    const bool is_by_id = query.sort == Sort::New;
    const char* const column = is_by_id ? "p.scene" : query.sort == Sort::Hot ? "p.heat" : "p.votes";
    Row parameters{key, id};
    if (!is_by_id) parameters.emplace_back(rank);
    std::string condition = is_by_id ? "p.scene < $2" : fmt::format("({}, p.scene) < ($3, $2)", column);
    for (const std::string& term : terms) {
        parameters.emplace_back(term);
        condition += &term == terms.data() ? fmt::format(" AND p.term = ${}", parameters.size())
                                           : fmt::format(
                                                 " AND (SELECT o.scene FROM postings o WHERE o.term = ${} "
                                                 "AND o.scene = p.scene) IS NOT NULL",
                                                 parameters.size());
    }
    const std::vector<Row> rows =
        connection.run(fmt::format("SELECT {}, {} FROM postings p CROSS JOIN scenes s WHERE s.id = p.scene "
                                   "AND {} ORDER BY {} DESC{} LIMIT {}",
                                   entry_columns, column, condition, column, is_by_id ? "" : ", p.scene DESC",
                                   page_length + 1),
                       parameters);
    Page page;
    for (const Row& row : std::span(rows).first(std::min(rows.size(), page_length)))
        page.entries.push_back(entry_from(row));
    if (rows.size() > page_length)
        page.next = fmt::format("{}_{}", number_of(rows[page_length - 1].back()), page.entries.back().id);
    return page;
}

Family family_of(Connection& connection, const Entry& entry, const std::string& key) {
    Family family;
    std::optional<Id> source = entry.remix_of;
    for (std::size_t steps = 0; source && steps < page_length; ++steps) {
        const Entry older = entries_where(connection, key, "s.id = $2", {*source}).at(0);
        if (older.is_listed()) family.sources.push_back(older);
        source = older.remix_of;
    }
    family.remixes = entries_where(
        connection, key, "s.remix_of = $2 AND s.status <= $3 ORDER BY s.id DESC LIMIT $4",
        {entry.id, std::int64_t{static_cast<int>(Status::Restored)}, std::int64_t{page_length}});
    return family;
}

void relist(Connection& connection, const Entry& entry) {
    connection.run("UPDATE scenes SET status = $2, age = $3 WHERE id = $1",
                   {entry.id, static_cast<std::int64_t>(entry.status), static_cast<std::int64_t>(entry.age)});
    connection.run("DELETE FROM postings WHERE scene = $1", {entry.id});
    for (const std::string& term : terms_of(entry))
        connection.run("INSERT INTO postings VALUES ($1, $2, $3, $4)",
                       {term, entry.id, entry.votes, heat_of(entry)});
}

void rerank(Connection& connection, const Entry& entry) {
    connection.run("UPDATE scenes SET votes = $2 WHERE id = $1", {entry.id, entry.votes});
    connection.run("UPDATE postings SET votes = $2, heat = $3 WHERE scene = $1",
                   {entry.id, entry.votes, heat_of(entry)});
}

bool age_scenes(Connection& connection, Seconds now) {
    bool has_moved_any = false;
    for (const auto& [age, days] : {std::pair{Age::Week, 7}, {Age::Month, 30}}) {
        for (Entry& entry : entries_where(connection, "", "s.age = $2 AND s.published < $3 LIMIT 50",
                                          {static_cast<std::int64_t>(age), now - days * a_day})) {
            entry.age = age == Age::Week ? Age::Month : Age::All;
            relist(connection, entry);
            has_moved_any = true;
        }
    }
    return has_moved_any;
}

}  // namespace scree::gallery
