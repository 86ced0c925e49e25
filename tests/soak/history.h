#pragma once

#include <chrono>
#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "tests/soak/require.h"

namespace wayfarer::soak {

// What the server should hold under one name, at each of its recent versions. Any thread may call.
template <typename Content>
class History {
 public:
  struct Known {
    int64_t version = 0;
    std::shared_ptr<const Content> content;
    bool deleted = true;

    int64_t expected_version() const { return deleted ? 0 : version; }
  };

  History(std::string name, bool lasting) : name_(std::move(name)), lasting_(lasting) {}

  const std::string& name() const { return name_; }
  bool lasting() const { return lasting_; }  // If so, it is never deleted.

  // The last acknowledged version, even if it has been deleted since.
  Known Latest() const {
    const std::lock_guard lock(mutex_);
    return latest_;
  }

  // The content of a version that a reply names, to a call that began after `before` was known.
  // A reader may hear of a version before its writer does, and then waits for it.
  std::shared_ptr<const Content> At(int64_t version, const Known& before) const {
    Require(version >= before.version + (before.deleted ? 1 : 0), name_,
            " was answered from version ", version, ", which was outdated");
    std::unique_lock lock(mutex_);
    recorded_.wait_for(lock, std::chrono::minutes(3), [&] { return latest_.version >= version; });
    Require(versions_.contains(version), name_, " never had version ", version);
    return versions_.at(version);
  }

  // Checks this name's entry in a list of MapInfo or DomainInfo.
  template <typename Infos>
  void CheckListed(const Infos& infos, const Known& before) const {
    for (const auto& info : infos) {
      if (info.name() == name_) return static_cast<void>(At(info.version(), before));
    }
    Require(!lasting_, name_, " is not listed");
  }

  // Checks the reply to a Get while nobody writes, and returns whether it has content.
  template <typename Response>
  bool IsHeldAsLatest(const absl::StatusOr<Response>& response) const {
    const Known known = Latest();
    Require(known.deleted ? absl::IsNotFound(response.status())
                          : response.ok() && response->info().version() == known.version,
            name_, " is not at version ", known.expected_version());
    return response.ok();
  }

  // Hold this from before a write until it is recorded.
  std::mutex& writer() { return writer_; }

  void Record(int64_t version, Content content) {
    constexpr size_t kVersionsKept = 64;
    const std::lock_guard lock(mutex_);
    Require(version > latest_.version, name_, " went from version ", latest_.version, " to ",
            version);
    latest_ = {version, std::make_shared<const Content>(std::move(content)), false};
    versions_[version] = latest_.content;
    if (versions_.size() > kVersionsKept) versions_.erase(versions_.begin());
    recorded_.notify_all();
  }

  void RecordDeletion() {
    const std::lock_guard lock(mutex_);
    latest_.deleted = true;
  }

 private:
  const std::string name_;
  const bool lasting_;
  std::mutex writer_;
  mutable std::mutex mutex_;
  mutable std::condition_variable recorded_;
  Known latest_;
  std::map<int64_t, std::shared_ptr<const Content>> versions_;
};

}  // namespace wayfarer::soak
