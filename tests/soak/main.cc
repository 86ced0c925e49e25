// Plays against a server of its own for a long time, with every RPC and every way to lose a call.
#include <atomic>
#include <csignal>
#include <ctime>
#include <future>
#include <iostream>
#include <list>

#include "absl/cleanup/cleanup.h"
#include "clients/command/command.h"
#include "tests/harness/running_server.h"
#include "tests/soak/errands.h"
#include "tests/soak/relay.h"
#include "tests/soak/usage.h"

namespace wayfarer::soak {

// The largest map's indexes do not always fit the server's memory beside the others'.
Holdings::Holdings() {
  for (const int width : {12, 20, 33, 48, 64, 100, 130, 260}) {
    maps.emplace_back(width, 3 * width / 4, maps.size() % 2 == 1);
  }
  for (const bool in_hddl : {false, true}) {
    for (const bool lasting : {false, true}) domains.emplace_back(in_hddl, lasting);
  }
}

// Small ones more often, since the model takes long on the others.
SoakedMap& Holdings::AnyMap(test::Dice& dice) {
  return maps[std::min(dice.Below(maps.size()), dice.Below(maps.size() + 4))];
}

SoakedDomain& Holdings::AnyDomain(test::Dice& dice, bool in_hddl) {
  return domains[(in_hddl ? 2 : 0) + dice.Below(2)];
}

namespace {

struct Settings {
  double minutes = 20;
  int seed = 1;
  double cores = 0.5;
  std::string server = test::Program("wayfarer-server");
};

void RunAnyErrand(Player& player, Holdings& holdings) {
  const int roll = player.dice().Below(100);
  const auto errand = roll < 4    ? ChangeMap
                      : roll < 7  ? ChangeDomain
                      : roll < 11 ? LookAtMaps
                      : roll < 13 ? LookAtDomains
                      : roll < 23 ? StepAgents
                      : roll < 45 ? AskForPlans
                                  : AskForPaths;
  errand(player, holdings);
}

class Soak {
 public:
  explicit Soak(const Settings& settings) : settings_(settings) {}

  void Run() {
    StartServer();
    std::cout << "soak " << getpid() << ", server " << server_->pid() << std::endl;
    WithPlayer(PutMap, PutDomain);
    const std::vector<Usage> samples = Play();
    std::cout << tally_.Report();
    Require(tally_.Unanswered().empty(), tally_.Unanswered(), " never succeeded");
    CheckSteady(samples);
    if (test::IsInstalled("curl")) {
      Require(test::Eventually(
                  [&] { return test::MetricOf(*server_, "wayfarer_call_memory_bytes") == 0; }),
              "calls that have ended still claim memory");
    }
    WithPlayer(AuditMap, AuditDomain);
    StopServer();
    StartServer();
    WithPlayer(AuditMap, AuditDomain);
    StopServer();
    std::cout << "The server stopped cleanly, and held the same after a restart.\n";
  }

  // The end of what the server has said.
  std::string Log() const {
    const std::string log = server_ ? server_->err() : "";
    return log.substr(log.size() - std::min<size_t>(log.size(), 20'000));
  }

 private:
  static constexpr int kPlayers = 6;
  static constexpr int kVanishingPlayers = 2;
  static constexpr int kTicksASecond = 20;

  void StartServer() {
    server_.emplace(test::Words{settings_.server, "--listen", "127.0.0.1:0", "--metrics-listen",
                                "127.0.0.1:0", "--store", folder_.PathOf("store"), "--threads", "2",
                                "--memory-mib", "48", "--call-memory-mib", "256"});
    address_ = test::AddressOf(*server_);
  }

  void StopServer() {
    server_->Signal(SIGTERM);
    const int exit_code = server_->Wait();
    Require(exit_code == 0, "the server ended with code ", exit_code);
  }

  template <typename OnMap, typename OnDomain>
  void WithPlayer(OnMap on_map, OnDomain on_domain) {
    Player player(address_, address_, SeedOf(kPlayers), tally_);
    for (SoakedMap& map : holdings_.maps) on_map(player, map);
    for (SoakedDomain& domain : holdings_.domains) on_domain(player, domain);
  }

  uint32_t SeedOf(int player) const { return settings_.seed * (kPlayers + 1) + player; }

  // Returns what the server held in each second.
  std::vector<Usage> Play() {
    std::list<Relay> relays;
    std::vector<std::future<void>> players;
    for (int i = 0; i < kPlayers; ++i) {
      const std::string route =
          i < kVanishingPlayers ? relays.emplace_back(address_, SeedOf(i)).address() : address_;
      players.push_back(std::async(std::launch::async, &Soak::PlayOne, this, route, SeedOf(i)));
    }
    std::vector<Usage> samples = Pace();
    over_ = true;
    for (std::future<void>& player : players) player.get();
    int drops = 0;
    for (const Relay& relay : relays) drops += relay.drops();
    std::cout << drops << " connections dropped\n";
    return samples;
  }

  void PlayOne(const std::string& route, uint32_t seed) {
    const absl::Cleanup end_all = [this] { over_ = true; };
    Player player(address_, route, seed, tally_);
    while (!over_) {
      if (resting_) {
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
      } else {
        RunAnyErrand(player, holdings_);
      }
    }
  }

  // Lets the players rest whenever both processes have had their share of CPU. It counts ticks, so
  // time for which the soak is suspended does not count.
  std::vector<Usage> Pace() {
    const auto cpu_seconds = [&] {
      return server_->CpuSeconds() + 1.0 * std::clock() / CLOCKS_PER_SEC;
    };
    const double ticks = settings_.minutes * 60 * kTicksASecond;
    // A short run gets up to a minute more in which to have each RPC answered.
    const auto goes_on = [&](int tick) {
      return tick <= ticks || (tick <= ticks + 60 * kTicksASecond && !tally_.Unanswered().empty());
    };
    std::vector<Usage> samples;
    double allowed = cpu_seconds();
    for (int tick = 1; goes_on(tick) && !over_; ++tick) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1000 / kTicksASecond));
      if (!server_->Running()) {
        std::cerr << Log() << "The server ended with code " << server_->Wait() << ".\n";
        std::_Exit(1);  // The players would wait for it to come back.
      }
      allowed += settings_.cores / kTicksASecond;
      resting_ = cpu_seconds() > allowed;
      if (tick % kTicksASecond != 0) continue;
      samples.push_back(Usage::Of(server_->pid()));
      if (samples.size() % 60 != 0) continue;
      std::cout << "minute " << samples.size() / 60 << ": "
                << Usage::Median(absl::MakeSpan(samples).last(60)).ToString() << std::endl;
    }
    return samples;
  }

  const Settings settings_;
  test::ScratchFolder folder_;
  std::optional<test::Process> server_;
  std::string address_;
  Holdings holdings_;
  Tally tally_;
  std::atomic<bool> resting_ = false;
  std::atomic<bool> over_ = false;
};

}  // namespace
}  // namespace wayfarer::soak

int main(int argc, char** argv) {
  wayfarer::soak::Settings settings;
  wayfarer::cli::Command command(
      "wayfarer-soak", "Checks a server's answers and its memory under a long, mixed load.",
      WAYFARER_VERSION);
  command.Optional("--minutes", settings.minutes, "How long to play")
      .Optional("--seed", settings.seed,
                "Of the players' choices; their interleaving is left to chance")
      .Optional("--cores", settings.cores, "How much CPU the players and the server use together")
      .Optional("--server", settings.server, "The program to try")
      .Does([&] {
        wayfarer::soak::Soak soak(settings);
        try {
          soak.Run();
        } catch (const std::exception& fault) {
          std::cerr << soak.Log();
          return absl::InternalError(fault.what());
        }
        return absl::OkStatus();
      });
  return command.Run(argc, argv);
}
