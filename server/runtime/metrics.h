// Figures for Prometheus. Calls only add to atomic counts; the page is put together when it is
// asked for.
#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "prometheus/metric_family.h"

namespace prometheus {
class Collectable;
class Exposer;
}  // namespace prometheus

namespace wayfarer::server {

// A histogram of durations. Any thread may call.
class Latencies {
 public:
  void Add(std::chrono::nanoseconds duration);
  prometheus::ClientMetric::Histogram Read() const;

 private:
  static constexpr std::array<int64_t, 13> kBoundsUs = {
      10,     30,      100,     300,       1'000,     3'000,     10'000,
      30'000, 100'000, 300'000, 1'000'000, 3'000'000, 10'000'000};

  std::array<std::atomic<uint64_t>, kBoundsUs.size() + 1> counts_{};
  std::atomic<int64_t> total_ns_ = 0;
};

class MetricsPage {
 public:
  using Labels = std::vector<prometheus::ClientMetric::Label>;

  void Counter(const char* name, const char* help, double value, Labels labels = {});
  void Gauge(const char* name, const char* help, double value, Labels labels = {});
  void Histogram(const char* name, const char* help, const Latencies& value, Labels labels = {});

  const std::vector<prometheus::MetricFamily>& families() const { return families_; }

 private:
  prometheus::ClientMetric& Add(const char* name, const char* help, prometheus::MetricType type,
                                Labels labels);

  std::vector<prometheus::MetricFamily> families_;
};

// Serves pages of metrics over HTTP, on threads of its own.
class MetricsServer {
 public:
  // `listen` is HOST:PORT; port 0 picks a free one.
  static absl::StatusOr<std::unique_ptr<MetricsServer>> Start(const std::string& listen);
  ~MetricsServer();

  void Serve(const std::string& path, std::function<void(MetricsPage&)> fill);

  int port() const;

 private:
  MetricsServer();

  std::vector<std::shared_ptr<prometheus::Collectable>> pages_;
  std::unique_ptr<prometheus::Exposer> exposer_;
};

}  // namespace wayfarer::server
