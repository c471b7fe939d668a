#include "database.hpp"

namespace scree::gallery {

std::vector<Row> Connection::run(const std::string& sql, const Row& parameters) {
    std::vector<Row> rows;
    each(sql, parameters, [&](Row row) { rows.push_back(std::move(row)); });
    return rows;
}

std::int64_t Connection::number(const std::string& sql, const Row& parameters) {
    const std::vector<Row> rows = run(sql, parameters);
    return rows.empty() ? 0 : number_of(rows.front().front());
}

bool is_postgres_url(std::string_view place) {
    return place.starts_with("postgresql://") || place.starts_with("postgres://");
}

void Database::read(const Work& work) {
    std::unique_ptr<Connection> connection;
    if (const std::lock_guard lock(mutex_); !idle_.empty()) {
        connection = std::move(idle_.back());
        idle_.pop_back();
    }
    const auto give_back = [&] {
        const std::lock_guard lock(mutex_);
        idle_.push_back(std::move(connection));
    };
    for (bool is_new = connection == nullptr;; is_new = true) {
        try {
            if (is_new)
                connection =
                    is_postgres_url(place_) ? connect_to_postgres(place_) : connect_to_sqlite(place_);
            work(*connection);
            return give_back();
        } catch (const DatabaseError&) {
            if (is_new) throw;
        } catch (const Error&) {
            give_back();
            throw;
        }
    }
}

void Database::write(const Work& work) {
    read([&](Connection& connection) {
        connection.script(connection.dialect().begin_writing);
        try {
            work(connection);
        } catch (const DatabaseError&) {
            throw;  // The connection is dropped, and the transaction with it.
        } catch (const Error&) {
            connection.script("ROLLBACK");
            throw;
        }
        connection.script("COMMIT");
    });
}

}  // namespace scree::gallery
