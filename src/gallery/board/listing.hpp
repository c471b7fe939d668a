#pragma once

#include "entry.hpp"
#include "store/database.hpp"

// Finds and ranks scenes.
namespace scree::gallery {

enum class Sort : std::uint8_t { Hot, New, Top };
inline constexpr Names<Sort, 3> sort_names{{"hot", "new", "top"}};

struct Query {
    Sort sort = Sort::Hot;
    Age span = Age::All;
    std::string words{};
    std::optional<Mark> with{};
    bool only_mine = false;
    std::string after{};  // This is the cursor that the page before gave.
};

struct Page {
    std::vector<Entry> entries;
    std::optional<std::string> next;
};

struct Family {
    std::vector<Entry> sources;  // The nearest is first.
    std::vector<Entry> remixes;  // The newest is first.
};

// The condition is on `s`, the table of scenes. Its parameters start at $2.
std::vector<Entry> entries_where(Connection& connection, const std::string& key, const std::string& condition,
                                 Row parameters);
// These throw Refusal for a scene that is not there. Only its owner sees one that is held or hidden.
Entry any_entry(Connection& connection, Id id);
Entry visible_entry(Connection& connection, Id id, const std::string& key);

Page page_of(Connection& connection, const Query& query, const std::string& key);
Family family_of(Connection& connection, const Entry& entry, const std::string& key);

// Call the first when a scene's status or age has changed, and the second when only its votes have.
void relist(Connection& connection, const Entry& entry);
void rerank(Connection& connection, const Entry& entry);
// Moves some of the scenes that have grown too old out of the week's and month's lists. Returns whether there
// may be more.
bool age_scenes(Connection& connection, Seconds now);

}  // namespace scree::gallery
