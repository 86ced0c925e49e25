// A game server that runs its NPCs through Wayfarer at 20 Hz, and prints how long its ticks take.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <iostream>
#include <thread>

#include "clients/command/command.h"
#include "clients/examples/game/game.h"
#include "core/status.h"

namespace wayfarer::example {
namespace {

using Clock = std::chrono::steady_clock;
constexpr std::chrono::milliseconds kTickLength(1000 / kTicksPerSecond);

std::string TickTimes(std::vector<double> milliseconds) {
  std::ranges::sort(milliseconds);
  const auto percentile = [&](double share) {
    return milliseconds[static_cast<size_t>(std::ceil(share * milliseconds.size())) - 1];
  };
  return absl::StrFormat("median %.1f ms, p99 %.1f ms, longest %.1f ms", percentile(0.5),
                         percentile(0.99), percentile(1));
}

absl::Status Play(const client::Client& client, const GameSettings& settings, int seconds) {
  if (std::min({seconds, settings.instances, settings.villagers}) < 1) {
    return Invalid("--seconds, --instances and --villagers must be at least 1");
  }
  WAYFARER_ASSIGN(Game game, Game::Create(client, settings));
  std::vector<double> times;
  const Clock::time_point start = Clock::now();
  for (int second = 1; second <= seconds; ++second) {
    for (int i = 0; i < kTicksPerSecond; ++i) {
      const Clock::time_point begin = Clock::now();
      WAYFARER_TRY(game.Tick());
      times.push_back(std::chrono::duration<double, std::milli>(Clock::now() - begin).count());
      std::this_thread::sleep_until(start + times.size() * kTickLength);
    }
    std::cout << "second " << second << ": "
              << TickTimes({times.end() - kTicksPerSecond, times.end()}) << std::endl;
  }
  const double elapsed = std::chrono::duration<double>(Clock::now() - start).count();
  const Game::Score& score = game.score();
  std::cout << absl::StrFormat(
      "%d NPCs in %d instances, %d ticks at %.1f Hz: %s\n"
      "%d plans, %d doors moved, %d ore delivered, %d meals eaten\n",
      settings.instances * settings.villagers, settings.instances, times.size(),
      times.size() / elapsed, TickTimes(times), score.plans, score.door_moves, score.ore,
      score.meals);
  return absl::OkStatus();
}

}  // namespace
}  // namespace wayfarer::example

int main(int argc, char** argv) {
  wayfarer::client::Client::Options options;
  wayfarer::example::GameSettings settings;
  int seconds = 30;
  wayfarer::cli::Command program("wayfarer-example-game",
                                 "Runs villagers through Wayfarer at 20 Hz", "example");
  program.Optional("--server", options.address, "The server's HOST:PORT", "WAYFARER_SERVER")
      .Optional("--map", settings.map, "A stored map")
      .Optional("--domain", settings.domain, "The name that villagers.txtpb is stored under")
      .Optional("--instances", settings.instances, "How many copies of the map are played")
      .Optional("--villagers", settings.villagers, "How many live in each")
      .Optional("--seconds", seconds, "How long to play")
      .Does([&] {
        return wayfarer::example::Play(wayfarer::client::Client(options), settings, seconds);
      });
  return program.Run(argc, argv);
}
