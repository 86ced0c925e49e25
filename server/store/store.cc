#include "server/store/store.h"

#include <thread>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/status.h"
#include "server/store/schema.h"

namespace wayfarer::server {

Store::Store(const std::string& location)
    : location_(location),
      is_url_(location.starts_with("postgresql://") || location.starts_with("postgres://")),
      name_(is_url_ ? "the PostgreSQL store" : absl::StrCat("the store ", Quoted(location))) {}

absl::StatusOr<std::unique_ptr<Store>> Store::Open(const std::string& location) {
  std::unique_ptr<Store> store(new Store(location));
  // A mistyped URL must not become a file that has a password in its name.
  const bool means_database =
      absl::StrContains(location, "://") || absl::StrContains(location, "password=") ||
      location.starts_with("postgresql:") || location.starts_with("postgres:");
  if (location.empty() || (means_database && !store->is_url_)) {
    return Invalid("the store must be a file or a postgresql:// URL");
  }
  auto database = store->Connect();
  WAYFARER_TRY(store->Explained(database.ok() ? PrepareSchema(**database) : database.status()));
  store->database_ = *std::move(database);
  return store;
}

absl::StatusOr<std::unique_ptr<Database>> Store::Connect() const {
  return is_url_ ? OpenPostgres(location_) : OpenSqlite(location_);
}

absl::Status Store::Explained(const absl::Status& status) const {
  const char* verdict = absl::IsDataLoss(status)            ? " is damaged, or not Wayfarer's"
                        : absl::IsUnavailable(status)       ? " is unavailable"
                        : absl::IsResourceExhausted(status) ? " has no room"
                                                            : " cannot be used";
  return Within(name_ + verdict, status);
}

absl::StatusOr<Store::Session> Store::BeginRead(const std::string& kind) {
  return Begin(kind, false);
}

absl::StatusOr<Store::Session> Store::BeginWrite(const std::string& kind) {
  return Begin(kind, true);
}

absl::StatusOr<Store::Session> Store::Begin(const std::string& kind, bool writing) {
  Session session(*this, kind);
  // A connection that broke while it lay idle shows that only now.
  if (database_ != nullptr) {
    absl::Status status = session.Start(writing);
    if (status.ok()) return session;
    if (database_ != nullptr) return status;
  }
  auto database = Connect();
  if (!database.ok()) return Explained(absl::UnavailableError(database.status().message()));
  database_ = *std::move(database);
  WAYFARER_TRY(session.Start(writing));
  return session;
}

bool Store::AwaitAnnouncement(std::chrono::milliseconds patience) {
  if (is_url_ && listener_ == nullptr) listener_ = Connect().value_or(nullptr);
  if (listener_ != nullptr) {
    if (const absl::StatusOr<bool> heard = listener_->Listen(patience); heard.ok()) return *heard;
    listener_.reset();
  }
  std::this_thread::sleep_for(patience);
  return false;
}

}  // namespace wayfarer::server
