#include <fmt/core.h>
#include <sqlite3.h>

#include <map>

#include "database.hpp"

namespace scree::gallery {
namespace {

class Sqlite : public Connection {
public:
    explicit Sqlite(const std::string& file) {
        sqlite3* opened = nullptr;
        const int status = sqlite3_open(file.c_str(), &opened);
        handle_.reset(opened);
        check(status);
        sqlite3_busy_timeout(opened, 5000);
        // A commit is on the disk before it is acknowledged, and readers do not wait for writers.
        Sqlite::script("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA cache_size = -8000");
    }

    [[nodiscard]] Dialect dialect() const override {
        return {"BEGIN", "BEGIN IMMEDIATE", "BLOB", "WITHOUT ROWID"};
    }

    void script(const std::string& sql) override {
        check(sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr));
    }

    void each(const std::string& sql, const Row& parameters, const Reader& read) override {
        const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_reset)> statement(prepared(sql), sqlite3_reset);
        for (int number = 0; const Value& value : parameters)
            check(bind(statement.get(),
                       sqlite3_bind_parameter_index(statement.get(), fmt::format("${}", ++number).c_str()),
                       value));
        int status = SQLITE_OK;
        while ((status = sqlite3_step(statement.get())) == SQLITE_ROW) {
            Row row(static_cast<std::size_t>(sqlite3_column_count(statement.get())));
            for (int index = 0; Value & value : row) value = column(statement.get(), index++);
            read(std::move(row));
        }
        check(status);
    }

private:
    struct Close {
        void operator()(sqlite3* handle) const { sqlite3_close(handle); }
        void operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }
    };

    void check(int status) const {
        if (status != SQLITE_OK && status != SQLITE_DONE) throw DatabaseError(sqlite3_errmsg(handle_.get()));
    }

    sqlite3_stmt* prepared(const std::string& sql) {
        auto& kept = statements_[sql];
        if (!kept) {
            sqlite3_stmt* made = nullptr;
            check(sqlite3_prepare_v2(handle_.get(), sql.c_str(), -1, &made, nullptr));
            kept.reset(made);
        }
        return kept.get();
    }

    static int bind(sqlite3_stmt* statement, int index, const Value& value) {
        if (const auto* const whole = std::get_if<std::int64_t>(&value))
            return sqlite3_bind_int64(statement, index, *whole);
        if (const auto* const text = std::get_if<std::string>(&value))
            return sqlite3_bind_text64(statement, index, text->data(), text->size(), nullptr, SQLITE_UTF8);
        if (const auto* const blob = std::get_if<Blob>(&value))
            return sqlite3_bind_blob64(statement, index, blob->bytes.data(), blob->bytes.size(), nullptr);
        return sqlite3_bind_null(statement, index);
    }

    static Value column(sqlite3_stmt* statement, int index) {
        const int type = sqlite3_column_type(statement, index);
        if (type == SQLITE_NULL) return {};
        if (type == SQLITE_INTEGER) return static_cast<std::int64_t>(sqlite3_column_int64(statement, index));
        const auto* const first = static_cast<const char*>(sqlite3_column_blob(statement, index));
        std::string bytes(first, first + sqlite3_column_bytes(statement, index));
        return type == SQLITE_BLOB ? Value(Blob{std::move(bytes)}) : Value(std::move(bytes));
    }

    std::unique_ptr<sqlite3, Close> handle_;
    std::map<std::string, std::unique_ptr<sqlite3_stmt, Close>> statements_;
};

}  // namespace

std::unique_ptr<Connection> connect_to_sqlite(const std::string& file) {
    return std::make_unique<Sqlite>(file);
}

}  // namespace scree::gallery
