#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <shared_mutex>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "core/status.h"

namespace wayfarer::server {

using Version = int64_t;

// The rules that all shelves share.
class ShelfRules {
 public:
  // `kind` is a word for messages: "map" or "domain".
  ShelfRules(std::string kind, size_t capacity) : kind_(std::move(kind)), capacity_(capacity) {}

  absl::Status CheckName(absl::string_view name) const;
  absl::Status CheckRoom(size_t count) const;
  // `current` is 0 if there is no such item.
  absl::Status CheckVersion(absl::string_view name, Version current,
                            std::optional<Version> expected) const;
  absl::Status NotFound(absl::string_view name) const;

 private:
  const std::string kind_;
  const size_t capacity_;
};

// The current version of each named item of one kind. An item is immutable and has a `name` and a
// `version`; whoever holds one keeps it alive. Any thread may call, and readers never wait for a
// write to be prepared.
template <typename Item>
class Shelf {
 public:
  using Pinned = std::shared_ptr<const Item>;
  // Makes the item that follows `current`, which is null if there is none.
  using Make = absl::FunctionRef<absl::StatusOr<Item>(const Item* current, Version version)>;

  Shelf(std::string kind, size_t capacity) : rules_(std::move(kind), capacity) {}

  const ShelfRules& rules() const { return rules_; }

  absl::StatusOr<Pinned> Get(const std::string& name) const {
    if (Pinned item = Find(name)) return item;
    return rules_.NotFound(name);
  }

  // Ordered by name.
  std::vector<Pinned> List() const {
    const std::shared_lock lock(mutex_);
    std::vector<Pinned> items;
    for (const auto& [name, item] : items_) items.push_back(item);
    return items;
  }

  // Writes run one at a time. A failed one changes nothing.
  absl::StatusOr<Pinned> Write(const std::string& name, std::optional<Version> expected,
                               Make make) {
    WAYFARER_TRY(rules_.CheckName(name));
    const std::lock_guard write_lock(write_mutex_);
    const Pinned current = Find(name);
    WAYFARER_TRY(rules_.CheckVersion(name, current ? current->version : 0, expected));
    if (!current) WAYFARER_TRY(rules_.CheckRoom(items_.size()));
    WAYFARER_ASSIGN(Item item, make(current.get(), last_version_ + 1));
    ++last_version_;
    const Pinned written = std::make_shared<const Item>(std::move(item));
    Pinned replaced;  // Freed once the lock is released.
    const std::lock_guard lock(mutex_);
    replaced = std::exchange(items_[name], written);
    return written;
  }

  absl::Status Delete(const std::string& name, std::optional<Version> expected) {
    const std::lock_guard write_lock(write_mutex_);
    WAYFARER_ASSIGN(const Pinned current, Get(name));
    WAYFARER_TRY(rules_.CheckVersion(name, current->version, expected));
    const std::lock_guard lock(mutex_);
    items_.erase(name);
    return absl::OkStatus();
  }

  // Swaps in a fuller form of the same version. Returns false if that is no longer current.
  bool Refresh(Pinned item) {
    const std::lock_guard lock(mutex_);
    const auto found = items_.find(item->name);
    if (found == items_.end() || found->second->version != item->version) return false;
    found->second.swap(item);
    return true;
  }

 private:
  Pinned Find(const std::string& name) const {
    const std::shared_lock lock(mutex_);
    const auto found = items_.find(name);
    return found == items_.end() ? nullptr : found->second;
  }

  const ShelfRules rules_;
  std::mutex write_mutex_;  // Guards last_version_, and which names there are.
  Version last_version_ = 0;
  mutable std::shared_mutex mutex_;
  std::map<std::string, Pinned> items_;
};

}  // namespace wayfarer::server
