#include "server/rpc/server.h"

#include <atomic>
#include <optional>
#include <thread>
#include <utility>

#include "server/catalog/follower.h"
#include "server/rpc/services.h"
#include "server/runtime/machine.h"
#include "spdlog/spdlog.h"

namespace wayfarer::server {
namespace {

absl::StatusOr<std::unique_ptr<Store>> AwaitStore(const Server::Options& options) {
  const auto deadline = std::chrono::steady_clock::now() + options.store_patience;
  for (bool first = true;; first = false) {
    auto store = Store::Open(options.store);
    if (!absl::IsUnavailable(store.status()) || std::chrono::steady_clock::now() >= deadline) {
      return store;
    }
    if (first) spdlog::warn("waiting: {}", std::string(store.status().message()));
    std::this_thread::sleep_for(std::chrono::milliseconds(250));
  }
}

}  // namespace

// In the order of their dependence, so that each is destroyed before what it uses.
struct Server::Parts {
  explicit Parts(const Options& options)
      : options(options),
        maps(options.maps, &traffic),
        domains(options.domains),
        dispatcher(options.calls, traffic,
                   [this](auto moment) { return follower->CatchUpTo(moment); }) {
    AddMapService(dispatcher, maps);
    AddPathService(dispatcher, maps);
    AddAvoidanceService(dispatcher, maps);
    AddPlannerService(dispatcher, domains, maps);
  }

  std::vector<Ledger*> ledgers() { return {&maps.ledger(), &domains.ledger()}; }

  absl::Status Load() {
    WAYFARER_ASSIGN(store, AwaitStore(options));
    WAYFARER_TRY(maps.Load(*store));
    WAYFARER_TRY(domains.Load(*store));
    spdlog::info("loaded {} maps and {} domains from {}", maps.List().size(), domains.List().size(),
                 store->name());
    follower.emplace(*store, ledgers());
    return absl::OkStatus();
  }

  absl::Status ServeMetrics() {
    WAYFARER_ASSIGN(const std::string host, HostOf(options.metrics_listen));
    WAYFARER_ASSIGN(metrics, MetricsServer::Start(options.metrics_listen));
    metrics->Serve("/metrics", [this](MetricsPage& page) { Report(page); });
    metrics->Serve("/serving", [this](MetricsPage& page) { ReportServing(page); });
    spdlog::info("metrics are at http://{}:{}/metrics", host, metrics->port());
    return absl::OkStatus();
  }

  void ReportServing(MetricsPage& page) const {
    page.Gauge("wayfarer_serving", "Is 0 while the server drains.", serving ? 1 : 0);
  }

  void Report(MetricsPage& page) {
    ReportServing(page);
    dispatcher.Report(page);
    maps.Report(page);
    for (const Ledger* ledger : ledgers()) {
      const MetricsPage::Labels kind = {{"kind", ledger->rules().kind()}};
      page.Gauge("wayfarer_catalog_items", "Maps and domains.", ledger->List().size(), kind);
      page.Gauge("wayfarer_catalog_version", "The last write that this server has taken in.",
                 ledger->last_version(), kind);
    }
    page.Gauge("wayfarer_store_up", "Whether the last look at the store succeeded.",
               follower->in_touch() ? 1 : 0);
    page.Gauge("process_resident_memory_bytes", "All memory that the process holds.",
               ResidentBytes());
    page.Counter("process_cpu_seconds_total", "CPU time of all threads.",
                 static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
  }

  const Options options;
  std::unique_ptr<Store> store;
  Traffic traffic;
  MapCatalog maps;
  DomainCatalog domains;
  std::optional<Follower> follower;
  Dispatcher dispatcher;
  std::unique_ptr<Transport> transport;
  std::atomic<bool> serving = false;
  std::unique_ptr<MetricsServer> metrics;
};

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const Options& options) {
  constexpr size_t kAmpleBytesForAThread = 512 << 20;
  if (options.calls.memory_bytes / options.calls.threads >= kAmpleBytesForAThread) {
    KeepFreedMemory();
  }
  auto parts = std::make_unique<Parts>(options);
  WAYFARER_TRY(parts->Load());
  if (!options.metrics_listen.empty()) WAYFARER_TRY(parts->ServeMetrics());
  WAYFARER_ASSIGN(parts->transport, Transport::Start(options.transport, parts->dispatcher));
  parts->serving = true;
  return std::unique_ptr<Server>(new Server(std::move(parts)));
}

Server::Server(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Server::~Server() {
  parts_->serving = false;
  parts_->transport->Warn();
  std::this_thread::sleep_for(parts_->options.drain_notice);
  parts_->transport->Stop(parts_->options.drain_time);
}

const std::string& Server::address() const { return parts_->transport->address(); }

}  // namespace wayfarer::server
