#include <endian.h>
#include <libpq-fe.h>

#include <array>
#include <cstring>
#include <map>

#include "database.hpp"

namespace scree::gallery {
namespace {

class Postgres : public Connection {
public:
    explicit Postgres(const std::string& url) {
        // The URL comes last, so that its own settings win. Times are in seconds, and then in milliseconds.
        const std::array<const char*, 5> keys{"connect_timeout", "tcp_user_timeout", "client_encoding",
                                              "dbname", nullptr};
        const std::array<const char*, 5> values{"3", "10000", "UTF8", url.c_str(), nullptr};
        handle_.reset(PQconnectdbParams(keys.data(), values.data(), 1));
        if (PQstatus(handle_.get()) != CONNECTION_OK) fail();
        // Every query here is meant to walk an index in its order, whatever the statistics say.
        Postgres::script(
            "SET statement_timeout = '10s'; SET client_min_messages = warning; SET jit = off; "
            "SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET enable_sort = off; "
            "SET enable_hashjoin = off; SET enable_mergejoin = off; SET enable_bitmapscan = off");
    }

    [[nodiscard]] Dialect dialect() const override {
        return {"BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL statement_timeout = 0",
                "BEGIN; SELECT pg_advisory_xact_lock(8420)", "BYTEA", ""};
    }

    void script(const std::string& sql) override { checked(PQexec(handle_.get(), sql.c_str())); }

    void each(const std::string& sql, const Row& parameters, const Reader& read) override {
        const Parameters sent(parameters);
        const int count = static_cast<int>(parameters.size());
        const auto [known, is_new] = names_.emplace(sql, std::to_string(names_.size() + 1));
        const char* const name = known->second.c_str();
        if (is_new) checked(PQprepare(handle_.get(), name, sql.c_str(), count, sent.types.data()));
        if (PQsendQueryPrepared(handle_.get(), name, count, sent.starts.data(), sent.lengths.data(),
                                sent.formats.data(), binary) == 0 ||
            PQsetSingleRowMode(handle_.get()) == 0)
            fail();
        while (PGresult* const next = PQgetResult(handle_.get())) {
            const Result result = checked(next);
            if (PQntuples(result.get()) == 0) continue;
            Row row(static_cast<std::size_t>(PQnfields(result.get())));
            for (int index = 0; Value & value : row) value = column(result.get(), index++);
            read(std::move(row));
        }
    }

private:
    static constexpr int binary = 1;
    // These are the numbers of the types in the catalogue pg_type.
    static constexpr Oid bytea_type = 17;
    static constexpr Oid bigint_type = 20;
    static constexpr Oid text_type = 25;

    struct Close {
        void operator()(PGconn* handle) const { PQfinish(handle); }
        void operator()(PGresult* result) const { PQclear(result); }
    };
    using Result = std::unique_ptr<PGresult, Close>;

    // Only numbers are ever null.
    struct Parameters {
        explicit Parameters(const Row& values) : formats(values.size(), binary) {
            numbers.reserve(values.size());
            for (const Value& value : values) {
                if (const auto* const text = std::get_if<std::string>(&value)) {
                    add(text_type, text->data(), text->size());
                } else if (const auto* const blob = std::get_if<Blob>(&value)) {
                    add(bytea_type, blob->bytes.data(), blob->bytes.size());
                } else {
                    numbers.push_back(htobe64(static_cast<std::uint64_t>(number_of(value))));
                    add(bigint_type,
                        std::holds_alternative<std::monostate>(value) ? nullptr : &numbers.back(),
                        sizeof(std::uint64_t));
                }
            }
        }
        void add(Oid type, const void* start, std::size_t bytes) {
            types.push_back(type);
            starts.push_back(static_cast<const char*>(start));
            lengths.push_back(static_cast<int>(bytes));
        }

        std::vector<std::uint64_t> numbers;
        std::vector<Oid> types;
        std::vector<const char*> starts;
        std::vector<int> lengths;
        std::vector<int> formats;
    };

    [[noreturn]] void fail() const {
        const std::string cause = PQerrorMessage(handle_.get());
        throw DatabaseError(cause.substr(0, cause.find('\n')));
    }

    Result checked(PGresult* result) const {
        Result owned(result);
        const ExecStatusType status = PQresultStatus(result);
        if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK && status != PGRES_SINGLE_TUPLE) fail();
        return owned;
    }

    static Value column(const PGresult* result, int index) {
        if (PQgetisnull(result, 0, index) != 0) return {};
        std::string bytes(PQgetvalue(result, 0, index),
                          static_cast<std::size_t>(PQgetlength(result, 0, index)));
        if (PQftype(result, index) == bytea_type) return Blob{std::move(bytes)};
        if (PQftype(result, index) != bigint_type) return bytes;
        std::uint64_t whole = 0;
        std::memcpy(&whole, bytes.data(), sizeof(whole));
        return static_cast<std::int64_t>(be64toh(whole));
    }

    std::unique_ptr<PGconn, Close> handle_;
    std::map<std::string, std::string> names_;  // Each statement is prepared once, under this name.
};

}  // namespace

std::unique_ptr<Connection> connect_to_postgres(const std::string& url) {
    return std::make_unique<Postgres>(url);
}

}  // namespace scree::gallery
