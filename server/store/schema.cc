#include "server/store/schema.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "core/status.h"

namespace wayfarer::server {
namespace {

absl::Status CreateTables(Database& database) {
  for (const char* statement : {
           "CREATE TABLE wayfarer_format (format BIGINT NOT NULL)",
           R"(CREATE TABLE wayfarer_kinds (
                kind TEXT PRIMARY KEY,
                last_version BIGINT NOT NULL,
                last_deletion BIGINT NOT NULL))",
           R"(CREATE TABLE wayfarer_records (
                kind TEXT NOT NULL,
                name TEXT NOT NULL,
                version BIGINT NOT NULL,
                follows BIGINT NOT NULL,
                checksum BIGINT NOT NULL,
                content {bytes} NOT NULL,
                PRIMARY KEY (kind, version)))",
           "CREATE INDEX wayfarer_records_by_name ON wayfarer_records (kind, name, version)",
       }) {
    WAYFARER_TRY(database.Execute(
        absl::StrReplaceAll(statement, {{"{bytes}", database.dialect().bytes_type}})));
  }
  return database.Execute("INSERT INTO wayfarer_format VALUES ($1)", {kStoreFormat});
}

// Replicas that start together take turns.
absl::Status CreateTablesIfEmpty(Database& database) {
  const Dialect& dialect = database.dialect();
  WAYFARER_ASSIGN(auto tables, database.Query(dialect.list_tables));
  if (!tables.empty()) return absl::OkStatus();
  WAYFARER_TRY(database.Execute(dialect.begin_write));
  if (dialect.schema_lock != nullptr) WAYFARER_TRY(database.Execute(dialect.schema_lock));
  WAYFARER_ASSIGN(tables, database.Query(dialect.list_tables));
  if (tables.empty()) WAYFARER_TRY(CreateTables(database));
  return database.Execute("COMMIT");
}

absl::Status CheckFormat(Database& database) {
  WAYFARER_ASSIGN(const auto tables, database.Query(database.dialect().list_tables));
  if (std::ranges::count(tables, Database::Row{"wayfarer_format"}) == 0) {
    return absl::DataLossError("it has tables, but not wayfarer_format");
  }
  WAYFARER_ASSIGN(const auto rows, database.Query("SELECT format FROM wayfarer_format"));
  int64_t format = 0;
  if (rows.size() != 1 || !absl::SimpleAtoi(rows[0][0], &format) || format < 1) {
    return absl::DataLossError("it names no format");
  }
  if (format == kStoreFormat) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrFormat(
      "it has format %d, from a newer Wayfarer, and this server reads format %d; run the newer one",
      format, kStoreFormat));
}

absl::Status CheckStructure(Database& database) {
  if (const char* self_check = database.dialect().self_check) {
    WAYFARER_ASSIGN(const auto verdict, database.Query(self_check));
    if (verdict[0][0] != "ok") return absl::DataLossError(Quoted(verdict[0][0]));
  }
  // Going on from a counter that is too low would use a version again.
  WAYFARER_ASSIGN(const auto uncounted, database.Query(R"(
      SELECT version FROM wayfarer_records LEFT JOIN wayfarer_kinds USING (kind)
      WHERE version > COALESCE(last_version, 0) LIMIT 1)"));
  if (uncounted.empty()) return absl::OkStatus();
  return absl::DataLossError(absl::StrCat("version ", uncounted[0][0], " is past its counter"));
}

}  // namespace

absl::Status PrepareSchema(Database& database) {
  WAYFARER_TRY(CreateTablesIfEmpty(database));
  WAYFARER_TRY(CheckFormat(database));
  WAYFARER_TRY(CheckStructure(database));
  const char* tune = database.dialect().tune;
  return tune == nullptr ? absl::OkStatus() : database.Execute(tune);
}

}  // namespace wayfarer::server
