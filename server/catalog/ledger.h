#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <shared_mutex>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "server/catalog/shelf_rules.h"
#include "server/store/store.h"

namespace wayfarer::server {

// The part of a Shelf that does not depend on its type of item: it keeps memory and the store in
// step. Shelf states the contracts.
class Ledger {
 public:
  using Item = std::shared_ptr<const void>;
  using Make = absl::FunctionRef<absl::StatusOr<Item>(const void* current, Version version)>;

  struct Codec {
    std::function<std::string(const void*)> encode;
    std::function<absl::StatusOr<Item>(const std::string&, const void*, absl::Span<const Record>)>
        decode;
    std::function<void()> caught_up;
  };

  explicit Ledger(ShelfRules rules) : rules_(std::move(rules)) {}

  absl::Status Load(Store& store, Codec codec);

  // Takes in what other servers have written, and tries again what could not be taken in before.
  absl::Status CatchUp();

  const ShelfRules& rules() const { return rules_; }
  // Every write up to this one has been taken in.
  Version last_version() const { return last_version_; }

  absl::StatusOr<Item> Get(const std::string& name, Version least) const;
  std::vector<Item> List() const;
  absl::StatusOr<Item> Write(const std::string& name, std::optional<Version> expected, Make make,
                             absl::string_view edit);
  absl::Status Delete(const std::string& name, std::optional<Version> expected);
  bool Refresh(const std::string& name, Version version, Item item);

 private:
  struct Entry {
    // Notes a record that the store holds.
    void Count(bool whole, size_t bytes);
    bool HasRoomFor(absl::string_view edit) const;

    Version version = 0;
    // An error if this server could not take in what another wrote, as for lack of memory.
    absl::StatusOr<Item> item = nullptr;
    int edits = 0;
    int64_t spare_bytes = 0;  // The size of the whole record, less that of the edits since.
  };

  // These need write_mutex_. BeginWrite catches up, and gives no session if there is no store.
  absl::StatusOr<std::optional<Store::Session>> BeginWrite();
  absl::Status CatchUp(Store::Session& session);
  absl::Status RetryUnloaded(Store::Session& session);
  absl::Status DropDeleted(Store::Session& session);
  absl::Status TakeIn(Store::Session& session, const std::string& name);

  std::vector<std::string> NamesWhere(
      absl::FunctionRef<bool(const std::string&, const Entry&)> holds) const;
  Entry Find(const std::string& name) const;
  // An entry of version 0 removes the name.
  void Publish(const std::string& name, Entry entry);

  const ShelfRules rules_;
  Store* store_ = nullptr;
  Codec codec_;
  std::mutex write_mutex_;  // Guards which names there are, and their versions.
  std::atomic<Version> last_version_ = 0;
  Version retried_version_ = 0;
  std::chrono::steady_clock::time_point next_retry_;
  mutable std::shared_mutex mutex_;
  std::map<std::string, Entry> entries_;
};

}  // namespace wayfarer::server
