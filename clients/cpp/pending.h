#pragma once

#include <memory>
#include <utility>

#include "absl/status/statusor.h"

namespace wayfarer::client {

// A call that is under way, whatever its type. Destroying it cancels it.
class Flight {
 public:
  virtual ~Flight() = default;
  virtual bool Ready() const = 0;
  virtual absl::Status Wait() = 0;
};

// The answer to a call that runs in the background. Destroying it cancels the call. It may outlive
// its client. For one thread at a time.
template <typename Response>
class Pending {
 public:
  // `launch` starts a flight that fills in the response that it is given.
  template <typename Launch>
  Pending(std::in_place_t, Launch launch) : state_(std::make_unique<State>()) {
    state_->flight = launch(state_->response);
  }

  // Whether Take() would return at once. It never blocks, so a tick loop may ask on every tick.
  bool Ready() const { return state_->flight->Ready(); }

  // Waits for the answer, at most until the call's deadline. Call it once.
  absl::StatusOr<Response> Take() {
    if (absl::Status status = state_->flight->Wait(); !status.ok()) return status;
    return std::move(state_->response);
  }

 private:
  struct State {
    Response response;
    std::unique_ptr<Flight> flight;  // Ends before the response that it writes to.
  };

  std::unique_ptr<State> state_;
};

}  // namespace wayfarer::client
