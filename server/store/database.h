// SQLite and PostgreSQL behind one small interface, so that the store's logic is written once.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace wayfarer::server {

// Where the two differ.
struct Dialect {
  const char* bytes_type;
  const char* begin_write;  // Opens a transaction that will write.
  const char* row_lock;     // Ends a SELECT whose rows no one else may change until the commit.
  const char* list_tables;  // Those that may be the store's.
  // These are null where there is no such thing.
  const char* schema_lock;  // Keeps others from creating tables until the commit.
  const char* self_check;   // Answers "ok" if the database's own structure is sound.
  const char* tune;         // Run on a store that is known to be good.
  const char* announce;     // Ends the Listen() of every connection, at the commit.
};

// One connection, for one thread at a time. Its errors are kUnavailable if trying again later may
// help, kResourceExhausted for a full disk, and kDataLoss for damage.
class Database {
 public:
  struct Bytes {
    absl::string_view data;
  };
  using Parameter = std::variant<int64_t, absl::string_view, Bytes>;
  // A number is in decimal, and NULL is empty.
  using Row = std::vector<std::string>;

  virtual ~Database() = default;

  virtual const Dialect& dialect() const = 0;

  // Runs one statement, in which $1, $2 and so on stand for the parameters. A commit has reached
  // the disk when it returns.
  absl::StatusOr<std::vector<Row>> Query(const std::string& sql,
                                         const std::vector<Parameter>& parameters = {}) {
    return Run(sql, parameters);
  }
  absl::Status Execute(const std::string& sql, const std::vector<Parameter>& parameters = {}) {
    return Run(sql, parameters).status();
  }

  // Whether a change has been announced, waiting up to `patience` for one. The first call starts
  // listening and returns true, since it may have missed some.
  virtual absl::StatusOr<bool> Listen(std::chrono::milliseconds patience) = 0;

 private:
  virtual absl::StatusOr<std::vector<Row>> Run(const std::string& sql,
                                               const std::vector<Parameter>& parameters) = 0;
};

// Creates the file if there is none.
absl::StatusOr<std::unique_ptr<Database>> OpenSqlite(const std::string& path);

// No error repeats the URL, which may hold a password.
absl::StatusOr<std::unique_ptr<Database>> OpenPostgres(const std::string& url);

}  // namespace wayfarer::server
