#include <csignal>

#include "server/flags.h"
#include "spdlog/spdlog.h"

int main(int argc, char** argv) {
  using wayfarer::server::Server;

  // Blocked before any thread starts, so that only sigwait() below receives them.
  sigset_t stop_signals;
  sigemptyset(&stop_signals);
  sigaddset(&stop_signals, SIGINT);
  sigaddset(&stop_signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &stop_signals, nullptr);

  const auto options = wayfarer::server::ReadFlags(argc, argv);
  if (const int* exit_code = std::get_if<int>(&options)) return *exit_code;
  auto server = Server::Start(std::get<Server::Options>(options));
  if (!server.ok()) {
    spdlog::error("{}", std::string(server.status().message()));
    return 1;
  }
  spdlog::info("listening on {}", (*server)->address());

  int signal = 0;
  sigwait(&stop_signals, &signal);
  spdlog::info("draining");
  server->reset();
  spdlog::info("stopped");
  return 0;
}
