#pragma once

#include <atomic>
#include <string>
#include <thread>

#include "tests/support/map_makers.h"

namespace wayfarer::soak {

// Passes one client's connections on to a server on loopback, and drops each after a random number
// of bytes one way or the other. To the server, the client vanishes within a request or a reply.
class Relay {
 public:
  Relay(const std::string& server, uint32_t seed);
  ~Relay();  // The client must have gone.

  const std::string& address() const { return address_; }
  int drops() const { return drops_; }

 private:
  void Serve(int server_port);
  void Pass(int client, int server);

  test::Dice dice_;
  const int listener_;
  std::string address_;
  std::atomic<int> drops_ = 0;
  std::thread thread_;
};

}  // namespace wayfarer::soak
