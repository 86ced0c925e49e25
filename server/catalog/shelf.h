#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "server/catalog/ledger.h"

namespace wayfarer::server {

// The current version of each named item of one kind. An item is immutable and has a `name` and a
// `version`; whoever holds one keeps it alive. Any thread may call, and readers never wait for a
// write to be prepared, or for the store.
template <typename Item>
class Shelf {
 public:
  using Pinned = std::shared_ptr<const Item>;
  // Makes the item that follows `current`, which is null if there is none.
  using Make = absl::FunctionRef<absl::StatusOr<Item>(const Item* current, Version version)>;

  // How items are stored.
  struct Codec {
    // The source that the item was made from.
    std::function<std::string(const Item&)> encode;
    // The item at the last record's version. If the first record is an edit, it is of `current`.
    std::function<absl::StatusOr<Item>(const std::string& name, const Item* current,
                                       absl::Span<const Record> records)>
        decode;
    // Optional: is called once writes of other servers have been taken in.
    std::function<void()> caught_up;
  };

  Shelf(std::string kind, size_t capacity) : ledger_(ShelfRules(std::move(kind), capacity)) {}

  // Loads what the store holds, and keeps every later write there. Call it first, or never: a shelf
  // without a store lives in memory only.
  absl::Status Load(Store& store, const Codec& codec) {
    return ledger_.Load(store,
                        {[encode = codec.encode](const void* item) { return encode(*Typed(item)); },
                         [decode = codec.decode](const std::string& name, const void* current,
                                                 absl::Span<const Record> records) {
                           return Shared(decode(name, Typed(current), records));
                         },
                         codec.caught_up});
  }

  const ShelfRules& rules() const { return ledger_.rules(); }
  Ledger& ledger() { return ledger_; }

  // Fails with kOutOfRange if the item is older than `least`, or may be yet to arrive.
  absl::StatusOr<Pinned> Get(const std::string& name, Version least = 0) const {
    return Typed(ledger_.Get(name, least));
  }

  // Ordered by name.
  std::vector<Pinned> List() const {
    std::vector<Pinned> items;
    for (Ledger::Item& item : ledger_.List()) {
      items.push_back(std::static_pointer_cast<const Item>(std::move(item)));
    }
    return items;
  }

  // Writes run one at a time among all servers of a store, and are durable when they return. If
  // `edit` is given, it may be stored instead of the whole item, for the codec to apply.
  absl::StatusOr<Pinned> Write(const std::string& name, std::optional<Version> expected, Make make,
                               absl::string_view edit = {}) {
    const auto make_shared = [&](const void* current, Version version) {
      return Shared(make(Typed(current), version));
    };
    return Typed(ledger_.Write(name, expected, make_shared, edit));
  }

  absl::Status Delete(const std::string& name, std::optional<Version> expected) {
    return ledger_.Delete(name, expected);
  }

  // Swaps in a fuller form of the same version. Returns false if that is no longer current.
  bool Refresh(const Pinned& item) { return ledger_.Refresh(item->name, item->version, item); }

 private:
  static const Item* Typed(const void* item) { return static_cast<const Item*>(item); }
  static absl::StatusOr<Pinned> Typed(absl::StatusOr<Ledger::Item> item) {
    if (!item.ok()) return item.status();
    return std::static_pointer_cast<const Item>(*std::move(item));
  }
  static absl::StatusOr<Ledger::Item> Shared(absl::StatusOr<Item> item) {
    if (!item.ok()) return item.status();
    return std::make_shared<const Item>(*std::move(item));
  }

  Ledger ledger_;
};

}  // namespace wayfarer::server
