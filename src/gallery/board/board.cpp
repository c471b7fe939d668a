#include "board.hpp"

#include <fmt/core.h>
#include <sodium.h>

#include <chrono>

#include "assets.hpp"
#include "base64.hpp"
#include "save/save_file.hpp"
#include "scree/files.hpp"
#include "store/schema.hpp"

namespace scree::gallery {
namespace {

constexpr Seconds an_hour = 3600;

std::optional<Entry> sent_before(Connection& connection, const Visitor& visitor, const std::string& digest) {
    const std::vector<Entry> found =
        entries_where(connection, visitor.key, "s.owner = $1 AND s.digest = $2", {digest});
    return found.empty() ? std::nullopt : std::optional(found.front());
}

std::int64_t reports_of(Connection& connection, Id id) {
    return connection.number("SELECT COUNT(*) FROM reports WHERE scene = $1", {id});
}

void hide_if_reported(Connection& connection, Entry& entry) {
    constexpr std::int64_t least_addresses = 3;
    const std::int64_t reports = reports_of(connection, entry.id);
    if (entry.status != Status::Shown || reports < least_addresses || reports <= entry.votes) return;
    entry.status = Status::Hidden;
    relist(connection, entry);
}

}  // namespace

Board::Board(Database& database, const Rules& rules) : database_(database), rules_(rules) {
    migrate(database);
    database.read([&](Connection& connection) {
        secret_ = std::get<Blob>(connection.run("SELECT secret FROM secrets").at(0).at(0)).bytes;
    });
    // With a part of the secret outside the database, a stolen copy cannot be searched for addresses.
    if (const char* const more = std::getenv("SCREE_GALLERY_SECRET")) secret_ = hashed(more);
}

Seconds Board::now() const {
    return rules_.clock.value_or(std::chrono::system_clock::to_time_t(std::chrono::system_clock::now()));
}

// This is BLAKE2b, keyed with the gallery's secret.
std::string Board::hashed(std::string_view text) const {
    std::string hash(18, '\0');
    const auto bytes = [](std::string_view of) { return reinterpret_cast<const unsigned char*>(of.data()); };
    crypto_generichash(reinterpret_cast<unsigned char*>(hash.data()), hash.size(), bytes(text), text.size(),
                       bytes(secret_), secret_.size());
    return to_base64(hash);
}

Visitor Board::visitor(std::string_view key, std::string_view address) const {
    return {key.empty() ? "" : hashed(fmt::format("key {}", key)),
            hashed(fmt::format("address {}", address))};
}

void Board::check_health() {
    database_.read([](Connection& connection) { counter(connection, "version"); });
}

void Board::keep_up_with_the_clock() {
    const Seconds time = now();
    if (last_aged_.exchange(time / 60) == time / 60) return;
    for (bool has_more = true; has_more;) {
        database_.write([&](Connection& connection) {
            connection.run("DELETE FROM rates WHERE hour < $1", {time / an_hour});
            has_more = age_scenes(connection, time);
        });
    }
}

Page Board::list(const Query& query, const Visitor& visitor) {
    keep_up_with_the_clock();
    Page page;
    database_.read([&](Connection& connection) { page = page_of(connection, query, visitor.key); });
    return page;
}

Entry Board::entry(Id id, const Visitor& visitor) {
    Entry found;
    database_.read([&](Connection& connection) { found = visible_entry(connection, id, visitor.key); });
    return found;
}

Family Board::family(Id id, const Visitor& visitor) {
    Family found;
    database_.read([&](Connection& connection) {
        found = family_of(connection, visible_entry(connection, id, visitor.key), visitor.key);
    });
    return found;
}

std::string Board::file(Id id, const Visitor& visitor, std::string_view column) {
    std::vector<Row> rows;
    database_.read([&](Connection& connection) {
        visible_entry(connection, id, visitor.key);
        rows = connection.run(fmt::format("SELECT {} FROM files WHERE scene = $1", column), {id});
    });
    if (rows.empty()) throw no_such_scene();
    return std::move(std::get<Blob>(rows.front().front()).bytes);
}

void Board::admit(Connection& connection, const Visitor& visitor, const std::string& deed,
                  std::int64_t most) const {
    if (connection.number("SELECT COUNT(*) FROM bans WHERE who IN ($1, $2)", {visitor.key, visitor.address}) >
        0)
        throw Refusal(403, "this gallery has banned this key or address");
    for (const auto& [who, limit] : {std::pair{visitor.key, most}, {visitor.address, 10 * most}}) {
        if (connection.number("INSERT INTO rates VALUES ($1, $2, $3, 1) ON CONFLICT (hour, who, deed) DO "
                              "UPDATE SET times = rates.times + 1 RETURNING times",
                              {now() / an_hour, who, deed}) > limit)
            throw Refusal(429, fmt::format("too many {}: the limit is {} an hour for one {}", deed, limit,
                                           who == visitor.key ? "key" : "address"));
    }
}

Entry Board::store(Connection& connection, const Upload& upload, const std::string& save,
                   const Visitor& visitor) const {
    const std::string digest = hashed(save);
    if (const auto twin = sent_before(connection, visitor, digest)) return *twin;
    const std::int64_t bytes = std::ssize(save) + std::ssize(upload.thumbnail);
    if (add_to_counter(connection, "bytes", bytes) > rules_.storage_mib << 20)
        throw Refusal(507, "this gallery is full");
    if (connection.number("SELECT COUNT(*) FROM scenes WHERE owner = $1 AND bytes > 0", {visitor.key}) >=
        rules_.scenes_a_key)
        throw Refusal(429, fmt::format("too many scenes: the limit is {} for one key", rules_.scenes_a_key));
    Entry entry = upload.entry;
    entry.id = add_to_counter(connection, "scenes", 1);
    entry.published = now();
    entry.owner = visitor.key;
    connection.run("INSERT INTO scenes VALUES ($1, $2, $3, $4, 0, $5, $6, $7, 0, $8, 0, $9, $10, $11)",
                   {entry.id, entry.title, entry.author, entry.description,
                    entry.remix_of ? Value(*entry.remix_of) : Value(), entry.published,
                    std::int64_t{entry.marks}, entry.owner, visitor.address, digest, bytes});
    connection.run("INSERT INTO files VALUES ($1, $2, $3)", {entry.id, Blob{upload.thumbnail}, Blob{save}});
    relist(connection, entry);
    return entry;
}

// A file counts toward the rate before it is read, since reading is what costs.
Entry Board::publish(const std::string& save, std::optional<Id> remix_of, const Visitor& visitor) {
    std::optional<Entry> published;
    database_.write([&](Connection& connection) {
        published = sent_before(connection, visitor, hashed(save));
        if (published) return;
        if (remix_of && entries_where(connection, "", "s.id = $2", {*remix_of}).empty())
            throw Refusal(400, "remix_of: there is no such scene");
        admit(connection, visitor, "scenes", rules_.publications);
    });
    if (published) return *published;
    Upload upload = check_upload(save);
    upload.entry.remix_of = remix_of;
    Entry stored;
    database_.write([&](Connection& connection) {
        upload.entry.status = counter(connection, "holding") != 0 ? Status::Held : Status::Shown;
        stored = store(connection, upload, save, visitor);
    });
    return stored;
}

Entry Board::vote(Id id, bool is_for, const Visitor& visitor) {
    Entry voted;
    database_.write([&](Connection& connection) {
        voted = visible_entry(connection, id, visitor.key);
        if (std::exchange(voted.is_voted_for, is_for) == is_for) return;
        admit(connection, visitor, "votes", rules_.votes);
        connection.run(is_for ? "INSERT INTO votes VALUES ($1, $2)"
                              : "DELETE FROM votes WHERE scene = $1 AND voter = $2",
                       {id, visitor.key});
        voted.votes += is_for ? 1 : -1;
        rerank(connection, voted);
        hide_if_reported(connection, voted);
    });
    return voted;
}

void Board::report(Id id, const Visitor& visitor) {
    database_.write([&](Connection& connection) {
        Entry reported = visible_entry(connection, id, visitor.key);
        admit(connection, visitor, "reports", rules_.reports);
        connection.run("INSERT INTO reports VALUES ($1, $2) ON CONFLICT DO NOTHING", {id, visitor.address});
        hide_if_reported(connection, reported);
    });
}

// Its row stays, so that its remixes keep their line. One that was hidden keeps its digest, and so cannot be
// sent again.
void Board::withdraw(Id id, const Visitor& visitor) {
    database_.write([&](Connection& connection) {
        Entry gone = visible_entry(connection, id, visitor.key);
        if (gone.owner != visitor.key)
            throw Refusal(403, "only the key that published a scene can withdraw it");
        add_to_counter(connection, "bytes",
                       -connection.number("SELECT bytes FROM scenes WHERE id = $1", {id}));
        for (const char* const table : {"files", "votes", "reports"})
            connection.run(fmt::format("DELETE FROM {} WHERE scene = $1", table), {id});
        connection.run("UPDATE scenes SET title = '', author = '', description = '', bytes = 0 WHERE id = $1",
                       {id});
        if (std::exchange(gone.status, Status::Withdrawn) != Status::Hidden)
            connection.run("UPDATE scenes SET digest = $2 WHERE id = $1", {id, std::to_string(id)});
        relist(connection, gone);
    });
}

// No key has the examples' owner as its hash. Servers that start together store each example once.
void Board::stock_with_examples() {
    bool is_stocked = false;
    database_.read([&](Connection& connection) { is_stocked = counter(connection, "stocked") != 0; });
    if (is_stocked) return;
    for (const auto shelf : {assets::games(), assets::scenes()}) {
        // The first example is stored last, and so heads the board.
        for (std::size_t left = shelf.size(); left > 0; --left) {
            Sandbox world = load_bytes(shelf[left - 1].bytes, shelf[left - 1].name).sandbox;
            if (world.about().author.empty()) world.about().author = "Scree";
            const std::string bytes = write_save(world);
            // A moment of play makes a livelier picture.
            for (int tick = 0; tick < 30; ++tick) world.step();
            Upload upload = upload_of(world);
            upload.entry.status = Status::Restored;
            database_.write([&](Connection& connection) {
                store(connection, upload, bytes, {"examples", "examples"});
            });
        }
    }
    database_.write([](Connection& connection) { add_to_counter(connection, "stocked", 1); });
}

void Board::set_status(Id id, Status status) {
    database_.write([&](Connection& connection) {
        Entry changed = any_entry(connection, id);
        changed.status = status;
        relist(connection, changed);
    });
}

void Board::set_ban(Id id, bool is_banned) {
    database_.write([&](Connection& connection) {
        const std::vector<Row> rows = connection.run("SELECT owner, address FROM scenes WHERE id = $1", {id});
        if (rows.empty()) throw no_such_scene();
        for (const Value& who : rows.front())
            connection.run(is_banned ? "INSERT INTO bans VALUES ($1) ON CONFLICT DO NOTHING"
                                     : "DELETE FROM bans WHERE who = $1",
                           {who});
        if (!is_banned) return;
        for (Entry& theirs :
             entries_where(connection, text_of(rows.front().front()), "s.owner = $1 AND s.bytes > 0", {})) {
            theirs.status = Status::Hidden;
            relist(connection, theirs);
        }
    });
}

void Board::set_holding(bool holds) {
    database_.write([&](Connection& connection) {
        add_to_counter(connection, "holding", (holds ? 1 : 0) - counter(connection, "holding"));
    });
}

std::vector<std::pair<Entry, std::int64_t>> Board::survey(std::optional<Status> status, std::int64_t most) {
    std::vector<std::pair<Entry, std::int64_t>> found;
    database_.read([&](Connection& connection) {
        found.clear();
        for (const Entry& each :
             entries_where(connection, "", "s.status BETWEEN $2 AND $3 ORDER BY s.id DESC LIMIT $4",
                           {static_cast<std::int64_t>(status.value_or(Status::Shown)),
                            static_cast<std::int64_t>(status.value_or(Status::Hidden)), most}))
            found.emplace_back(each, reports_of(connection, each.id));
    });
    return found;
}

}  // namespace scree::gallery
