#include "server/runtime/metrics.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/status.h"
#include "prometheus/exposer.h"

namespace wayfarer::server {
namespace {

class FilledPage final : public prometheus::Collectable {
 public:
  explicit FilledPage(std::function<void(MetricsPage&)> fill) : fill_(std::move(fill)) {}

  std::vector<prometheus::MetricFamily> Collect() const override {
    MetricsPage page;
    fill_(page);
    return page.families();
  }

 private:
  const std::function<void(MetricsPage&)> fill_;
};

}  // namespace

void Latencies::Add(std::chrono::nanoseconds duration) {
  size_t bucket = 0;
  while (bucket < kBoundsUs.size() && duration.count() > 1000 * kBoundsUs[bucket]) ++bucket;
  counts_[bucket].fetch_add(1, std::memory_order_relaxed);
  total_ns_.fetch_add(duration.count(), std::memory_order_relaxed);
}

prometheus::ClientMetric::Histogram Latencies::Read() const {
  prometheus::ClientMetric::Histogram histogram{.sample_sum = total_ns_ / 1e9};
  for (size_t i = 0; i < counts_.size(); ++i) {
    histogram.sample_count += counts_[i];
    histogram.bucket.push_back(
        {histogram.sample_count, i < kBoundsUs.size() ? kBoundsUs[i] / 1e6 : INFINITY});
  }
  return histogram;
}

prometheus::ClientMetric& MetricsPage::Add(const char* name, const char* help,
                                           prometheus::MetricType type, Labels labels) {
  auto family = std::ranges::find(families_, name, &prometheus::MetricFamily::name);
  if (family == families_.end()) family = families_.insert(family, {name, help, type});
  return family->metric.emplace_back(prometheus::ClientMetric{.label = std::move(labels)});
}

void MetricsPage::Counter(const char* name, const char* help, double value, Labels labels) {
  Add(name, help, prometheus::MetricType::Counter, std::move(labels)).counter.value = value;
}

void MetricsPage::Gauge(const char* name, const char* help, double value, Labels labels) {
  Add(name, help, prometheus::MetricType::Gauge, std::move(labels)).gauge.value = value;
}

void MetricsPage::Histogram(const char* name, const char* help, const Latencies& value,
                            Labels labels) {
  Add(name, help, prometheus::MetricType::Histogram, std::move(labels)).histogram = value.Read();
}

MetricsServer::MetricsServer() = default;
MetricsServer::~MetricsServer() = default;

absl::StatusOr<std::unique_ptr<MetricsServer>> MetricsServer::Start(const std::string& listen) {
  std::unique_ptr<MetricsServer> server(new MetricsServer);
  try {
    server->exposer_ = std::make_unique<prometheus::Exposer>(std::vector<std::string>{
        "listening_ports", listen, "num_threads", "4", "request_timeout_ms", "2000"});
  } catch (const std::runtime_error&) {
    return absl::UnavailableError(absl::StrFormat(
        "cannot serve metrics on %s: the port is taken, or the host is not this machine; choose "
        "another with --metrics-listen",
        Quoted(listen)));
  }
  return server;
}

void MetricsServer::Serve(const std::string& path, std::function<void(MetricsPage&)> fill) {
  exposer_->RegisterCollectable(pages_.emplace_back(std::make_shared<FilledPage>(std::move(fill))),
                                path);
}

int MetricsServer::port() const { return exposer_->GetListeningPorts().front(); }

}  // namespace wayfarer::server
