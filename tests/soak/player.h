#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "clients/cpp/client.h"
#include "tests/soak/require.h"
#include "tests/support/map_makers.h"

namespace wayfarer::soak {

// Counts what all players have done. Any thread may call.
class Tally {
 public:
  void CountCall(const google::protobuf::Message& request, const absl::Status& status);
  // `what` is a kind of answer that has agreed with its model.
  void CountChecked(const std::string& what, int64_t count);

  // An RPC of the API that has yet to succeed, or else an empty name.
  std::string Unanswered() const;
  std::string Report() const;

 private:
  mutable std::mutex mutex_;
  std::map<std::string, int64_t> answered_;  // By RPC.
  std::map<std::string, int64_t> codes_;
  std::map<std::string, int64_t> checked_;
};

// One client, which now and then cancels a call or gives it too little time. For one thread.
class Player {
 public:
  // Calls go to `route`, which may lose connections unless it is the `server` itself.
  Player(const std::string& server, const std::string& route, uint32_t seed, Tally& tally);

  test::Dice& dice() { return dice_; }
  void Checked(const std::string& what, int64_t count = 1) { tally_.CountChecked(what, count); }

  // Gives nothing if the call was lost, or if it names what is not `lasting` and that is gone.
  template <typename Request>
  std::optional<client::ResponseOf<Request>> Ask(const Request& request, bool lasting = true) {
    auto response = Try(request);
    if (response.ok()) return *std::move(response);
    Require(WasLost(response.status()) || (absl::IsNotFound(response.status()) && !lasting),
            request.GetTypeName(), " failed: ", response.status().ToString());
    return std::nullopt;
  }

  // Makes a write that has an expected version exactly once, as the manual says to. Gives nothing
  // if it was stored but the reply was lost.
  template <typename Request>
  std::optional<client::ResponseOf<Request>> Write(const Request& request) {
    auto response = Try(request);
    if (WasLost(response.status())) {
      response = Insist(request);
      if (absl::IsAborted(response.status())) return std::nullopt;
    }
    Require(response.ok(), request.GetTypeName(), " failed: ", response.status().ToString());
    return *std::move(response);
  }

  // With patience, and straight to the server.
  template <typename Request>
  absl::StatusOr<client::ResponseOf<Request>> Insist(const Request& request) {
    auto response = direct_.Call(request);
    tally_.CountCall(request, response.status());
    return response;
  }

 private:
  template <typename Request>
  absl::StatusOr<client::ResponseOf<Request>> Try(const Request& request) {
    impatient_ = dice_.Chance(0.2);
    const bool cancels = impatient_ && dice_.Chance(0.5);
    const std::chrono::milliseconds deadline(dice_.Between(1, 3));
    absl::StatusOr<client::ResponseOf<Request>> response = absl::CancelledError();
    if (cancels) {
      auto pending = routed_.Start(request);
      std::this_thread::sleep_for(std::chrono::microseconds(dice_.Below(1 << dice_.Below(14))));
      if (pending.Ready()) response = pending.Take();
    } else {
      response = (impatient_ ? routed_.WithTimeout(deadline) : routed_).Call(request);
    }
    tally_.CountCall(request, response.status());
    return response;
  }

  // Whether the last Try() failed in a way that this player has brought about.
  bool WasLost(const absl::Status& status) const;

  client::Client direct_;
  client::Client routed_;
  const bool loses_connections_;
  bool impatient_ = false;
  test::Dice dice_;
  Tally& tally_;
};

}  // namespace wayfarer::soak
