#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <variant>
#include <vector>

#include "scree/error.hpp"

// The same SQL runs on SQLite and on PostgreSQL. Its parameters are $1, $2 and so on.
namespace scree::gallery {

class DatabaseError : public Error {
public:
    using Error::Error;
};

struct Blob {
    std::string bytes;
};
using Value = std::variant<std::monostate, std::int64_t, std::string, Blob>;
using Row = std::vector<Value>;

// A null counts as 0.
inline std::int64_t number_of(const Value& value) {
    return std::holds_alternative<std::monostate>(value) ? 0 : std::get<std::int64_t>(value);
}
inline const std::string& text_of(const Value& value) {
    return std::get<std::string>(value);
}

class Connection {
public:
    // These are the few things that the two databases spell differently.
    struct Dialect {
        const char* begin_snapshot;
        const char* begin_writing;  // Writers take turns, across all servers.
        const char* blob;
        const char* clustered;  // This follows a table that is stored in the order of its key.
    };
    using Reader = std::function<void(Row)>;

    Connection() = default;
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    virtual ~Connection() = default;

    [[nodiscard]] virtual Dialect dialect() const = 0;
    // Rows come one at a time, so a table need not fit in memory. The reader must not use this connection.
    virtual void each(const std::string& sql, const Row& parameters, const Reader& read) = 0;
    // Runs statements that have no parameters.
    virtual void script(const std::string& sql) = 0;

    std::vector<Row> run(const std::string& sql, const Row& parameters = {});
    // Returns the first value of the first row, or 0 if there is none.
    std::int64_t number(const std::string& sql, const Row& parameters = {});
};

std::unique_ptr<Connection> connect_to_sqlite(const std::string& file);
std::unique_ptr<Connection> connect_to_postgres(const std::string& url);
bool is_postgres_url(std::string_view place);

// Lends connections to threads. Work that fails on a connection that had been idle is tried once more on a
// new one.
class Database {
public:
    using Work = std::function<void(Connection&)>;

    // The place is a postgresql:// URL, or the path of an SQLite file.
    explicit Database(std::string place) : place_(std::move(place)) {}

    void read(const Work& work);
    // All of the work is done, or none of it.
    void write(const Work& work);

private:
    std::string place_;
    std::mutex mutex_;
    std::vector<std::unique_ptr<Connection>> idle_;
};

}  // namespace scree::gallery
