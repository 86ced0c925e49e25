#include <sqlite3.h>

#include <cstring>

#include "absl/strings/str_cat.h"
#include "core/status.h"
#include "server/store/database.h"

namespace wayfarer::server {
namespace {

absl::StatusCode CodeOfSqlite(int result) {
  switch (result) {
    case SQLITE_FULL:
    case SQLITE_NOMEM:
    case SQLITE_TOOBIG:
      return absl::StatusCode::kResourceExhausted;
    case SQLITE_BUSY:
    case SQLITE_IOERR:
      return absl::StatusCode::kUnavailable;
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
    case SQLITE_ERROR:  // A table or column is missing.
      return absl::StatusCode::kDataLoss;
    default:
      return absl::StatusCode::kFailedPrecondition;
  }
}

class Sqlite final : public Database {
 public:
  ~Sqlite() override {
    // Closing folds the log into the file, which must not happen to a store that was refused.
    if (handle_ != nullptr && sqlite3_total_changes(handle_) == 0) {
      sqlite3_db_config(handle_, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
    }
    sqlite3_close(handle_);
  }

  absl::Status Open(const std::string& path) {
    constexpr int kLockPatienceMs = 10'000;
    if (sqlite3_open(path.c_str(), &handle_) != SQLITE_OK) return Failure();
    sqlite3_busy_timeout(handle_, kLockPatienceMs);
    // With its side files kept, a store can be opened on a full disk.
    int keep = 1;
    sqlite3_file_control(handle_, "main", SQLITE_FCNTL_PERSIST_WAL, &keep);
    WAYFARER_TRY(Execute("PRAGMA journal_size_limit = 8388608"));
    return Execute("PRAGMA synchronous = FULL");
  }

  const Dialect& dialect() const override {
    static constexpr Dialect kDialect{
        .bytes_type = "BLOB",
        .begin_write = "BEGIN IMMEDIATE",
        .row_lock = "",
        .list_tables = "SELECT name FROM sqlite_schema WHERE type = 'table'",
        .self_check = "PRAGMA integrity_check(1)",
        .tune = "PRAGMA journal_mode = WAL"};
    return kDialect;
  }

  absl::StatusOr<bool> Listen(std::chrono::milliseconds) override {
    return absl::UnimplementedError("SQLite announces no changes");
  }

 private:
  absl::StatusOr<std::vector<Row>> Run(const std::string& sql,
                                       const std::vector<Parameter>& parameters) override {
    sqlite3_stmt* statement = nullptr;
    if (sqlite3_prepare_v2(handle_, sql.c_str(), -1, &statement, nullptr) != SQLITE_OK) {
      return Failure();
    }
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(statement, sqlite3_finalize);
    for (size_t i = 0; i < parameters.size(); ++i) {
      const int slot = sqlite3_bind_parameter_index(statement, absl::StrCat("$", i + 1).c_str());
      if (Bind(statement, slot, parameters[i]) != SQLITE_OK) return Failure();
    }
    std::vector<Row> rows;
    int result = SQLITE_OK;
    while ((result = sqlite3_step(statement)) == SQLITE_ROW) {
      Row& row = rows.emplace_back(sqlite3_column_count(statement));
      for (size_t i = 0; i < row.size(); ++i) {
        const auto* data = static_cast<const char*>(sqlite3_column_blob(statement, i));
        if (data != nullptr) row[i].assign(data, sqlite3_column_bytes(statement, i));
      }
    }
    if (result != SQLITE_DONE) return Failure();
    return rows;
  }

  static int Bind(sqlite3_stmt* statement, int slot, const Parameter& parameter) {
    if (const auto* number = std::get_if<int64_t>(&parameter)) {
      return sqlite3_bind_int64(statement, slot, *number);
    }
    if (const auto* text = std::get_if<absl::string_view>(&parameter)) {
      return sqlite3_bind_text(statement, slot, text->data(), text->size(), nullptr);
    }
    const absl::string_view bytes = std::get<Bytes>(parameter).data;
    return sqlite3_bind_blob64(statement, slot, bytes.data(), bytes.size(), nullptr);
  }

  absl::Status Failure() const {
    const int result = sqlite3_errcode(handle_);
    std::string message = sqlite3_errmsg(handle_);
    if (const int cause = sqlite3_system_errno(handle_);
        cause != 0 && (result == SQLITE_CANTOPEN || result == SQLITE_IOERR)) {
      absl::StrAppend(&message, " (", std::strerror(cause), ")");
    }
    return {CodeOfSqlite(result), message};
  }

  sqlite3* handle_ = nullptr;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Database>> OpenSqlite(const std::string& path) {
  auto database = std::make_unique<Sqlite>();
  WAYFARER_TRY(database->Open(path));
  return database;
}

}  // namespace wayfarer::server
