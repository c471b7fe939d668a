#pragma once

#include "database.hpp"

namespace scree::gallery {

// Makes the tables, or brings them up to date. Throws Error if a newer gallery made them.
void migrate(Database& database);
// Copies a gallery, as it stands at one moment, into a database that holds no scenes.
void copy_gallery(Database& from, Database& to);

// The gallery's few counts and switches have names. One that was never set is 0.
std::int64_t counter(Connection& connection, const std::string& name);
std::int64_t add_to_counter(Connection& connection, const std::string& name, std::int64_t amount);

}  // namespace scree::gallery
