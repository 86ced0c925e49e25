#pragma once

#include "server/store/database.h"

namespace wayfarer::server {

// Rises with every change to the tables, or to the meaning of a record, that an older server would
// misread.
inline constexpr int64_t kStoreFormat = 1;

// Creates the tables in an empty database. Fails, having written nothing, if the database holds
// anything but a sound store of this format.
absl::Status PrepareSchema(Database& database);

}  // namespace wayfarer::server
