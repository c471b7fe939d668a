#pragma once

#include <atomic>

#include "listing.hpp"
#include "upload.hpp"

namespace scree::gallery {

struct Rules {
    // A key may do each of these so often in an hour, and an address ten times as often.
    std::int64_t publications = 20;
    std::int64_t votes = 300;
    std::int64_t reports = 20;
    std::int64_t scenes_a_key = 500;
    std::int64_t storage_mib = 10'240;
    std::optional<Seconds> clock{};  // If set, it is always this time.
};

// A board is the gallery's rules, over its database. It keeps no state of its own, so any number can share
// one. Its calls may come from any thread, and throw Refusal or DatabaseError.
class Board {
public:
    Board(Database& database, const Rules& rules);

    [[nodiscard]] Visitor visitor(std::string_view key, std::string_view address) const;
    void check_health();

    Page list(const Query& query, const Visitor& visitor);
    Entry entry(Id id, const Visitor& visitor);
    Family family(Id id, const Visitor& visitor);
    std::string save(Id id, const Visitor& visitor) { return file(id, visitor, "save"); }
    std::string thumbnail(Id id, const Visitor& visitor) { return file(id, visitor, "thumbnail"); }

    // The same file from the same key gives the entry that it gave before.
    Entry publish(const std::string& save, std::optional<Id> remix_of, const Visitor& visitor);
    Entry vote(Id id, bool is_for, const Visitor& visitor);
    void report(Id id, const Visitor& visitor);
    void withdraw(Id id, const Visitor& visitor);

    // The rest is for the operator.
    void stock_with_examples();
    void set_status(Id id, Status status);
    // A ban is of the key and the address that published a scene, and hides all of that key's.
    void set_ban(Id id, bool is_banned);
    void set_holding(bool holds);
    // Returns the newest first, each with its count of reports.
    std::vector<std::pair<Entry, std::int64_t>> survey(std::optional<Status> status, std::int64_t most);

private:
    [[nodiscard]] Seconds now() const;
    [[nodiscard]] std::string hashed(std::string_view text) const;
    std::string file(Id id, const Visitor& visitor, std::string_view column);
    void keep_up_with_the_clock();
    void admit(Connection& connection, const Visitor& visitor, const std::string& deed,
               std::int64_t most) const;
    Entry store(Connection& connection, const Upload& upload, const std::string& save,
                const Visitor& visitor) const;

    Database& database_;
    Rules rules_;
    std::string secret_;
    std::atomic<Seconds> last_aged_ = 0;
};

}  // namespace scree::gallery
