#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "server/store/database.h"

namespace wayfarer::server {

using Version = int64_t;

// One version of an item: its whole source, or an edit of the version before.
struct Record {
  bool whole() const { return follows == 0; }

  Version version = 0;
  Version follows = 0;
  std::string content;
};

// What survives a restart: named items of several kinds, each a whole record and the edits since.
// Each kind counts its own versions. Any number of servers may share a store, and any thread may
// call. A lost connection is made again on the next use.
class Store {
 public:
  class Session;

  // `location` is a postgresql:// URL or the path of an SQLite file. A store that is damaged or of
  // a newer format is refused, and left as it is. kUnavailable means that it may yet come up.
  static absl::StatusOr<std::unique_ptr<Store>> Open(const std::string& location);

  // For messages; holds no password.
  const std::string& name() const { return name_; }

  // A session has the store's connection to itself until it is destroyed. One for writing also
  // keeps every other server from writing items of its kind.
  absl::StatusOr<Session> BeginRead(const std::string& kind);
  absl::StatusOr<Session> BeginWrite(const std::string& kind);

  // Whether some server has announced a write, waiting up to `patience` for that. Announcements
  // get lost with the connection, and SQLite has none, so poll as well. For one thread only.
  bool AwaitAnnouncement(std::chrono::milliseconds patience);

 private:
  explicit Store(const std::string& location);

  absl::StatusOr<std::unique_ptr<Database>> Connect() const;
  absl::StatusOr<Session> Begin(const std::string& kind, bool writing);
  absl::Status Explained(const absl::Status& status) const;

  const std::string location_;
  const bool is_url_;
  const std::string name_;
  std::mutex mutex_;
  std::unique_ptr<Database> database_;  // Null after a failure that may be the connection's.
  std::unique_ptr<Database> listener_;
};

class Store::Session {
 public:
  Session(Session&&) = default;
  ~Session();  // Drops what was not committed.

  // As they were when the session began. A deletion takes a version too.
  Version last_version() const { return last_version_; }
  Version last_deletion() const { return last_deletion_; }

  // The items that have a record newer than `known`, ordered by name.
  absl::StatusOr<std::vector<std::string>> NamesSince(Version known);

  // The records that lead from version `known` of an item, or from nothing, to its newest. Only the
  // first may be whole. Fails with kDataLoss if one is damaged or missing.
  absl::StatusOr<std::vector<Record>> RecordsSince(const std::string& name, Version known);

  // Each ends a session for writing, and takes the version after last_version(). The change is
  // durable if it returns OK; if it fails with kUnavailable, it may or may not have been made.
  absl::Status Commit(const std::string& name, Version follows, absl::string_view content);
  absl::Status CommitDeletion(const std::string& name);

 private:
  friend class Store;

  Session(Store& store, std::string kind)
      : store_(store), lock_(store.mutex_), kind_(std::move(kind)) {}

  absl::Status Start(bool writing);
  absl::Status DropRecords(const std::string& name);
  absl::Status CountAndCommit(Version last_deletion);
  absl::StatusOr<std::vector<Database::Row>> Query(
      const std::string& sql, const std::vector<Database::Parameter>& parameters = {});

  Store& store_;
  std::unique_lock<std::mutex> lock_;
  std::string kind_;
  bool in_transaction_ = false;
  Version last_version_ = 0;
  Version last_deletion_ = 0;
};

}  // namespace wayfarer::server
