#include "server/catalog/ledger.h"

#include <algorithm>
#include <utility>

#include "spdlog/spdlog.h"

namespace wayfarer::server {

void Ledger::Entry::Count(bool whole, size_t bytes) {
  edits = whole ? 0 : edits + 1;
  spare_bytes = whole ? bytes : spare_bytes - bytes;
}

// Storing the whole item now and then bounds the store's size, and the time to load it.
bool Ledger::Entry::HasRoomFor(absl::string_view edit) const {
  constexpr int kMostEdits = 64;
  return !edit.empty() && edits < kMostEdits && std::ssize(edit) <= spare_bytes;
}

absl::Status Ledger::Load(Store& store, Codec codec) {
  store_ = &store;
  codec_ = std::move(codec);
  WAYFARER_TRY(CatchUp());
  const std::shared_lock lock(mutex_);
  for (const auto& [name, entry] : entries_) {
    if (!entry.item.ok()) return absl::FailedPreconditionError(entry.item.status().message());
  }
  return absl::OkStatus();
}

absl::StatusOr<Ledger::Item> Ledger::Get(const std::string& name, Version least) const {
  const std::shared_lock lock(mutex_);
  const auto found = entries_.find(name);
  if (found == entries_.end()) {
    return least > last_version_ ? rules_.TooOld(name, 0, least) : rules_.NotFound(name);
  }
  if (found->second.version < least) return rules_.TooOld(name, found->second.version, least);
  return found->second.item;
}

std::vector<Ledger::Item> Ledger::List() const {
  const std::shared_lock lock(mutex_);
  std::vector<Item> items;
  for (const auto& [name, entry] : entries_) {
    if (entry.item.ok()) items.push_back(*entry.item);
  }
  return items;
}

absl::StatusOr<Ledger::Item> Ledger::Write(const std::string& name, std::optional<Version> expected,
                                           Make make, absl::string_view edit) {
  WAYFARER_TRY(rules_.CheckName(name));
  const std::lock_guard lock(write_mutex_);
  WAYFARER_ASSIGN(std::optional<Store::Session> session, BeginWrite());
  Entry entry = Find(name);
  WAYFARER_TRY(rules_.CheckVersion(name, entry.version, expected));
  if (entry.version == 0) WAYFARER_TRY(rules_.CheckRoom(entries_.size()));
  if (!edit.empty()) WAYFARER_TRY(entry.item.status());
  const Version version = last_version_ + 1;
  WAYFARER_ASSIGN(Item item, make(entry.item.value_or(nullptr).get(), version));
  if (session && entry.HasRoomFor(edit)) {
    WAYFARER_TRY(session->Commit(name, entry.version, edit));
    entry.Count(false, edit.size());
  } else if (session) {
    const std::string source = codec_.encode(item.get());
    WAYFARER_TRY(session->Commit(name, 0, source));
    entry.Count(true, source.size());
  }
  entry.version = version;
  entry.item = item;
  Publish(name, std::move(entry));
  last_version_ = version;
  return item;
}

absl::Status Ledger::Delete(const std::string& name, std::optional<Version> expected) {
  WAYFARER_TRY(rules_.CheckName(name));
  const std::lock_guard lock(write_mutex_);
  WAYFARER_ASSIGN(std::optional<Store::Session> session, BeginWrite());
  const Version current = Find(name).version;
  WAYFARER_TRY(rules_.CheckVersion(name, current, expected));
  if (current == 0) return rules_.NotFound(name);
  if (session) WAYFARER_TRY(session->CommitDeletion(name));
  Publish(name, {});
  ++last_version_;
  return absl::OkStatus();
}

bool Ledger::Refresh(const std::string& name, Version version, Item item) {
  const std::lock_guard lock(mutex_);
  const auto found = entries_.find(name);
  if (found == entries_.end() || found->second.version != version) return false;
  found->second.item->swap(item);
  return true;
}

absl::StatusOr<std::optional<Store::Session>> Ledger::BeginWrite() {
  if (store_ == nullptr) return std::nullopt;
  WAYFARER_ASSIGN(Store::Session session, store_->BeginWrite(rules_.kind()));
  WAYFARER_TRY(CatchUp(session));
  return std::optional(std::move(session));
}

absl::Status Ledger::CatchUp() {
  const std::lock_guard lock(write_mutex_);
  WAYFARER_ASSIGN(Store::Session session, store_->BeginRead(rules_.kind()));
  WAYFARER_TRY(CatchUp(session));
  return RetryUnloaded(session);
}

// Others may write meanwhile. That does no harm: each item is read in one statement, and what is
// newer than the session's last version is looked at again next time.
absl::Status Ledger::CatchUp(Store::Session& session) {
  if (session.last_version() == last_version_) return absl::OkStatus();
  if (session.last_version() < last_version_) {
    return absl::DataLossError(absl::StrFormat(
        "%s has gone back from %s version %d to %d, as after a restore; raise its counters and "
        "restart the servers",
        store_->name(), rules_.kind(), last_version_.load(), session.last_version()));
  }
  if (session.last_deletion() > last_version_) WAYFARER_TRY(DropDeleted(session));
  WAYFARER_ASSIGN(const auto changed, session.NamesSince(last_version_));
  for (const std::string& name : changed) WAYFARER_TRY(TakeIn(session, name));
  last_version_ = session.last_version();
  if (codec_.caught_up) codec_.caught_up();
  return absl::OkStatus();
}

// Any write may have made room. The pause keeps an item that never fits from holding up writes.
absl::Status Ledger::RetryUnloaded(Store::Session& session) {
  constexpr int kPauseInTries = 10;
  const auto began = std::chrono::steady_clock::now();
  if (retried_version_ == last_version_ || began < next_retry_) return absl::OkStatus();
  const auto unloaded =
      NamesWhere([](const auto&, const Entry& entry) { return !entry.item.ok(); });
  for (const std::string& name : unloaded) WAYFARER_TRY(TakeIn(session, name));
  retried_version_ = last_version_;
  if (unloaded.empty()) return absl::OkStatus();
  const auto ended = std::chrono::steady_clock::now();
  next_retry_ = ended + kPauseInTries * (ended - began);
  if (codec_.caught_up) codec_.caught_up();
  return absl::OkStatus();
}

absl::Status Ledger::DropDeleted(Store::Session& session) {
  WAYFARER_ASSIGN(const auto stored, session.NamesSince(0));
  const auto deleted = NamesWhere(
      [&](const auto& name, const Entry&) { return !std::ranges::binary_search(stored, name); });
  for (const std::string& name : deleted) Publish(name, {});
  return absl::OkStatus();
}

absl::Status Ledger::TakeIn(Store::Session& session, const std::string& name) {
  Entry entry = Find(name);
  const Item current = entry.item.value_or(nullptr);
  WAYFARER_ASSIGN(const auto records, session.RecordsSince(name, current ? entry.version : 0));
  if (records.empty()) return absl::OkStatus();
  for (const Record& record : records) entry.Count(record.whole(), record.content.size());
  const bool is_new =
      std::exchange(entry.version, records.back().version) != records.back().version;
  entry.item = codec_.decode(name, current.get(), records);
  if (!entry.item.ok()) {
    entry.item = absl::UnavailableError(
        absl::StrFormat("this server cannot load version %d of %s %s: %s", entry.version,
                        rules_.kind(), Quoted(name), entry.item.status().message()));
    if (is_new) spdlog::warn("{}", std::string(entry.item.status().message()));
  }
  Publish(name, std::move(entry));
  return absl::OkStatus();
}

std::vector<std::string> Ledger::NamesWhere(
    absl::FunctionRef<bool(const std::string&, const Entry&)> holds) const {
  const std::shared_lock lock(mutex_);
  std::vector<std::string> names;
  for (const auto& [name, entry] : entries_) {
    if (holds(name, entry)) names.push_back(name);
  }
  return names;
}

Ledger::Entry Ledger::Find(const std::string& name) const {
  const std::shared_lock lock(mutex_);
  const auto found = entries_.find(name);
  return found == entries_.end() ? Entry() : found->second;
}

// The entry that is replaced is freed after the lock is released.
void Ledger::Publish(const std::string& name, Entry entry) {
  const bool removes = entry.version == 0;
  const std::lock_guard lock(mutex_);
  std::swap(entries_[name], entry);
  if (removes) entries_.erase(name);
}

}  // namespace wayfarer::server
