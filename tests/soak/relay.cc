#include "tests/soak/relay.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "tests/soak/require.h"

namespace wayfarer::soak {
namespace {

int NewSocket() { return socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0); }

sockaddr_in Loopback(int port) {
  return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

}  // namespace

Relay::Relay(const std::string& server, uint32_t seed) : dice_(seed), listener_(NewSocket()) {
  sockaddr_in own = Loopback(0);
  auto* name = reinterpret_cast<sockaddr*>(&own);
  socklen_t size = sizeof own;
  Require(bind(listener_, name, size) == 0 && listen(listener_, 8) == 0 &&
              getsockname(listener_, name, &size) == 0,
          "the relay cannot listen");
  address_ = absl::StrCat("127.0.0.1:", ntohs(own.sin_port));
  thread_ = std::thread(&Relay::Serve, this, std::stoi(server.substr(server.rfind(':') + 1)));
}

Relay::~Relay() {
  shutdown(listener_, SHUT_RDWR);  // Ends accept().
  thread_.join();
  close(listener_);
}

void Relay::Serve(int server_port) {
  const sockaddr_in target = Loopback(server_port);
  for (int client = 0; (client = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
    const int server = NewSocket();
    const int on = 1;
    for (const int end : {client, server}) {
      setsockopt(end, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    }
    if (connect(server, reinterpret_cast<const sockaddr*>(&target), sizeof target) == 0) {
      Pass(client, server);
    }
    // A process that is killed resets its connection if it has left bytes unread, and else closes
    // it.
    const linger reset = {.l_onoff = dice_.Below(2), .l_linger = 0};
    setsockopt(server, SOL_SOCKET, SO_LINGER, &reset, sizeof reset);
    close(server);
    close(client);
  }
}

void Relay::Pass(int client, int server) {
  constexpr int kHandshakeBytes = 500;
  std::array<pollfd, 2> ends = {{{client, POLLIN}, {server, POLLIN}}};
  const int doomed = dice_.Below(2);
  ssize_t left = kHandshakeBytes + dice_.Below(1 << dice_.Between(10, 18));
  std::array<char, 1 << 14> bytes;
  while (left > 0) {
    if (poll(ends.data(), ends.size(), -1) < 0) continue;
    for (const int from : {0, 1}) {
      if (ends[from].revents == 0) continue;
      const ssize_t most = from == doomed ? std::min(left, std::ssize(bytes)) : std::ssize(bytes);
      const ssize_t count = read(ends[from].fd, bytes.data(), most);
      if (count <= 0 || send(ends[1 - from].fd, bytes.data(), count, MSG_NOSIGNAL) < count) return;
      if (from == doomed) left -= count;
    }
  }
  // The server gets time to work on what it has.
  std::this_thread::sleep_for(std::chrono::milliseconds(dice_.Below(5)));
  ++drops_;
}

}  // namespace wayfarer::soak
