#include <zlib.h>

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "core/status.h"
#include "server/store/store.h"

namespace wayfarer::server {
namespace {

// Covers a record's place as well as its content.
int64_t ChecksumOf(absl::string_view kind, absl::string_view name, Version version, Version follows,
                   absl::string_view content) {
  const auto extend = [](uLong sum, absl::string_view bytes) {
    return crc32_z(sum, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
  };
  return extend(extend(0, absl::StrCat(kind, " ", name, " ", version, " ", follows, " ")), content);
}

}  // namespace

Store::Session::~Session() {
  // This fails only if the transaction has ended already.
  if (lock_.owns_lock() && in_transaction_) Query("ROLLBACK").IgnoreError();
}

absl::StatusOr<std::vector<Database::Row>> Store::Session::Query(
    const std::string& sql, const std::vector<Database::Parameter>& parameters) {
  if (store_.database_ == nullptr) {
    return store_.Explained(absl::UnavailableError("the connection was lost"));
  }
  auto rows = store_.database_->Query(sql, parameters);
  if (rows.ok()) return rows;
  if (absl::IsUnavailable(rows.status()) && store_.is_url_) store_.database_.reset();
  return store_.Explained(rows.status());
}

absl::Status Store::Session::Start(bool writing) {
  const Dialect& dialect = store_.database_->dialect();
  if (writing) {
    WAYFARER_TRY(Query(dialect.begin_write).status());
    in_transaction_ = true;
    WAYFARER_TRY(
        Query("INSERT INTO wayfarer_kinds VALUES ($1, 0, 0) ON CONFLICT DO NOTHING", {kind_})
            .status());
  }
  WAYFARER_ASSIGN(
      const auto rows,
      Query(absl::StrCat("SELECT last_version, last_deletion FROM wayfarer_kinds WHERE kind = $1",
                         writing ? dialect.row_lock : ""),
            {kind_}));
  if (rows.empty() || (absl::SimpleAtoi(rows[0][0], &last_version_) &&
                       absl::SimpleAtoi(rows[0][1], &last_deletion_))) {
    return absl::OkStatus();
  }
  return store_.Explained(absl::DataLossError("its version counter is not a number"));
}

absl::StatusOr<std::vector<std::string>> Store::Session::NamesSince(Version known) {
  WAYFARER_ASSIGN(auto rows, Query("SELECT DISTINCT name FROM wayfarer_records "
                                   "WHERE kind = $1 AND version > $2",
                                   {kind_, known}));
  std::vector<std::string> names;
  names.reserve(rows.size());
  for (Database::Row& row : rows) names.push_back(std::move(row[0]));
  std::ranges::sort(names);  // The database's own order depends on its locale.
  return names;
}

absl::StatusOr<std::vector<Record>> Store::Session::RecordsSince(const std::string& name,
                                                                 Version known) {
  WAYFARER_ASSIGN(auto rows,
                  Query("SELECT version, follows, checksum, content FROM wayfarer_records "
                        "WHERE kind = $1 AND name = $2 AND version > $3 ORDER BY version",
                        {kind_, name, known}));
  std::vector<Record> records;
  for (Database::Row& row : rows) {
    const auto damaged = [&](const char* how) {
      return store_.Explained(absl::DataLossError(
          absl::StrFormat("version %s of %s %s %s", row[0], kind_, Quoted(name), how)));
    };
    Record record{.content = std::move(row[3])};
    if (!absl::SimpleAtoi(row[0], &record.version) || !absl::SimpleAtoi(row[1], &record.follows) ||
        row[2] !=
            absl::StrCat(ChecksumOf(kind_, name, record.version, record.follows, record.content))) {
      return damaged("fails its checksum");
    }
    if (record.follows != known && !(record.whole() && records.empty())) {
      return damaged("follows one that is missing");
    }
    known = record.version;
    records.push_back(std::move(record));
  }
  return records;
}

absl::Status Store::Session::Commit(const std::string& name, Version follows,
                                    absl::string_view content) {
  const Version version = last_version_ + 1;
  if (follows == 0) WAYFARER_TRY(DropRecords(name));
  WAYFARER_TRY(Query("INSERT INTO wayfarer_records VALUES ($1, $2, $3, $4, $5, $6)",
                     {kind_, name, version, follows,
                      ChecksumOf(kind_, name, version, follows, content), Database::Bytes{content}})
                   .status());
  return CountAndCommit(last_deletion_);
}

absl::Status Store::Session::CommitDeletion(const std::string& name) {
  WAYFARER_TRY(DropRecords(name));
  return CountAndCommit(last_version_ + 1);
}

absl::Status Store::Session::DropRecords(const std::string& name) {
  return Query("DELETE FROM wayfarer_records WHERE kind = $1 AND name = $2", {kind_, name})
      .status();
}

absl::Status Store::Session::CountAndCommit(Version last_deletion) {
  WAYFARER_TRY(
      Query("UPDATE wayfarer_kinds SET last_version = $2, last_deletion = $3 WHERE kind = $1",
            {kind_, last_version_ + 1, last_deletion})
          .status());
  if (const char* announce = store_.database_->dialect().announce) {
    WAYFARER_TRY(Query(announce).status());
  }
  absl::Status status = Query("COMMIT").status();
  in_transaction_ = !status.ok();
  if (!absl::IsUnavailable(status)) return status;
  return Within("the write may or may not have been stored", status);
}

}  // namespace wayfarer::server
