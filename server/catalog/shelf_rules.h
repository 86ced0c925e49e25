#pragma once

#include <optional>
#include <string>
#include <utility>

#include "core/status.h"
#include "server/store/store.h"

namespace wayfarer::server {

// The rules that all shelves share. A `current` version is 0 if there is no such item.
class ShelfRules {
 public:
  // `kind` names the items in messages and in the store: "map" or "domain".
  ShelfRules(std::string kind, size_t capacity) : kind_(std::move(kind)), capacity_(capacity) {}

  const std::string& kind() const { return kind_; }

  absl::Status CheckName(absl::string_view name) const;
  absl::Status CheckRoom(size_t count) const;
  absl::Status CheckVersion(absl::string_view name, Version current,
                            std::optional<Version> expected) const;
  absl::Status NotFound(absl::string_view name) const;
  absl::Status TooOld(absl::string_view name, Version current, Version least) const;

 private:
  const std::string kind_;
  const size_t capacity_;
};

}  // namespace wayfarer::server
