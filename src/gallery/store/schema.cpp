#include "schema.hpp"

#include <fmt/core.h>
#include <sodium.h>

#include <array>

namespace scree::gallery {
namespace {

// A released step never changes: add another. Times are in seconds since 1970, and keys and addresses are
// hashes. `postings` lists each scene under each of its terms, in each order, so that every list is a walk
// along one index.
constexpr std::array migrations{R"(
CREATE TABLE secrets (secret {blob} NOT NULL);
CREATE TABLE scenes (
    id BIGINT PRIMARY KEY, title TEXT NOT NULL, author TEXT NOT NULL, description TEXT NOT NULL, votes BIGINT NOT NULL,
    remix_of BIGINT, published BIGINT NOT NULL, marks BIGINT NOT NULL, status BIGINT NOT NULL, owner TEXT NOT NULL,
    age BIGINT NOT NULL, address TEXT NOT NULL, digest TEXT NOT NULL, bytes BIGINT NOT NULL);
CREATE UNIQUE INDEX scenes_by_owner ON scenes (owner, digest);
CREATE INDEX scenes_by_source ON scenes (remix_of, id);
CREATE INDEX scenes_by_age ON scenes (age, published);
CREATE TABLE files (scene BIGINT PRIMARY KEY, thumbnail {blob} NOT NULL, save {blob} NOT NULL);
CREATE TABLE postings (term TEXT, scene BIGINT, votes BIGINT NOT NULL, heat BIGINT NOT NULL, PRIMARY KEY (term, scene)) {clustered};
CREATE INDEX postings_by_votes ON postings (term, votes, scene);
CREATE INDEX postings_by_heat ON postings (term, heat, scene);
CREATE INDEX postings_by_scene ON postings (scene);
CREATE TABLE votes (scene BIGINT, voter TEXT, PRIMARY KEY (scene, voter)) {clustered};
CREATE TABLE reports (scene BIGINT, address TEXT, PRIMARY KEY (scene, address)) {clustered};
CREATE TABLE bans (who TEXT PRIMARY KEY) {clustered};
CREATE TABLE rates (hour BIGINT, who TEXT, deed TEXT, times BIGINT NOT NULL, PRIMARY KEY (hour, who, deed)) {clustered};
)"};

constexpr std::array lasting_tables{"counters", "secrets", "scenes",  "files",
                                    "postings", "votes",   "reports", "bans"};

}  // namespace

std::int64_t counter(Connection& connection, const std::string& name) {
    return connection.number("SELECT amount FROM counters WHERE name = $1", {name});
}

std::int64_t add_to_counter(Connection& connection, const std::string& name, std::int64_t amount) {
    return connection.number(
        "INSERT INTO counters VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET amount = counters.amount + $2 "
        "RETURNING amount",
        {name, amount});
}

void migrate(Database& database) {
    database.write([](Connection& connection) {
        connection.script(
            "CREATE TABLE IF NOT EXISTS counters (name TEXT PRIMARY KEY, amount BIGINT NOT NULL)");
        const std::int64_t version = counter(connection, "version");
        if (version > std::ssize(migrations)) throw Error("this database needs a newer scree-gallery");
        const Connection::Dialect dialect = connection.dialect();
        for (auto step = static_cast<std::size_t>(version); step < migrations.size(); ++step) {
            connection.script(fmt::format(fmt::runtime(migrations[step]), fmt::arg("blob", dialect.blob),
                                          fmt::arg("clustered", dialect.clustered)));
            add_to_counter(connection, "version", 1);
        }
        if (version > 0) return;
        std::string secret(crypto_generichash_KEYBYTES, '\0');
        randombytes_buf(secret.data(), secret.size());
        connection.run("INSERT INTO secrets VALUES ($1)", {Blob{secret}});
    });
}

void copy_gallery(Database& from, Database& to) {
    migrate(to);
    to.write([&](Connection& target) {
        if (target.number("SELECT COUNT(*) FROM scenes") > 0)
            throw Error("the place to copy to holds a gallery already");
        from.read([&](Connection& source) {
            source.script(source.dialect().begin_snapshot);
            for (const std::string table : lasting_tables) {
                target.run("DELETE FROM " + table);
                source.each("SELECT * FROM " + table, {}, [&](const Row& row) {
                    std::string places = "$1";
                    for (std::size_t place = 2; place <= row.size(); ++place)
                        places += fmt::format(", ${}", place);
                    target.run(fmt::format("INSERT INTO {} VALUES ({})", table, places), row);
                });
            }
            source.script("COMMIT");
        });
    });
}

}  // namespace scree::gallery
