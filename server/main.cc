#include <atomic>
#include <csignal>
#include <thread>

#include "server/flags.h"
#include "spdlog/spdlog.h"

int main(int argc, char** argv) {
  using wayfarer::server::Server;

  // A store past a limit on file sizes, or a reader that has left, fails a write and nothing else.
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGPIPE, SIG_IGN);
  // Blocked before any thread starts, so that only sigwait() below receives them.
  sigset_t stop_signals;
  sigemptyset(&stop_signals);
  sigaddset(&stop_signals, SIGINT);
  sigaddset(&stop_signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &stop_signals, nullptr);

  const auto options = wayfarer::server::ReadFlags(argc, argv);
  if (const int* exit_code = std::get_if<int>(&options)) return *exit_code;

  static std::atomic<bool> started = false;
  std::thread until_signal([stop_signals] {
    int signal = 0;
    sigwait(&stop_signals, &signal);
    if (!started) std::_Exit(0);  // Loading may take long, and leaves nothing to finish.
  });
  auto server = Server::Start(std::get<Server::Options>(options));
  if (!server.ok()) {
    spdlog::error("{}", std::string(server.status().message()));
    until_signal.detach();
    return 1;
  }
  started = true;
  spdlog::info("listening on {}", (*server)->address());

  until_signal.join();
  spdlog::info("draining");
  server->reset();
  spdlog::info("stopped");
  return 0;
}
