#include "server/flags.h"

#include <map>
#include <string>

#include "CLI/CLI.hpp"
#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "server/access_flags.h"
#include "server/rpc/library_log.h"
#include "server/runtime/logging.h"
#include "server/runtime/machine.h"
#include "spdlog/spdlog.h"

namespace wayfarer::server {

std::variant<Server::Options, int> ReadFlags(int argc, char** argv) {
  const std::map<std::string, IndexKind> index_names = {
      {"jumps", IndexKind::kJumps}, {"bounds", IndexKind::kBounds}, {"labels", IndexKind::kLabels}};
  const Machine machine = ReadMachine();
  Server::Options options{.calls = {.threads = machine.cores}};
  AccessFlags access;
  int64_t memory_mib = std::max<int64_t>(machine.memory_bytes / 2 >> 20, 1);
  int64_t call_memory_mib = std::max<int64_t>(machine.memory_bytes / 4 >> 20, 4);
  std::string max_index = "labels";
  int store_wait_seconds = options.store_patience.count();
  double drain_notice_seconds = 0;
  int drain_seconds = options.drain_time.count();
  std::string log_level = "info";
  std::string log_format = "text";

  CLI::App app("Answers path, avoidance and planning requests over gRPC.", "wayfarer-server");
  app.footer("Each flag can be set in the environment: WAYFARER_MAX_MAPS stands for --max-maps.");
  app.set_version_flag("--version", WAYFARER_VERSION);
  app.option_defaults()->take_last();
  const auto flag = [&](const std::string& name, auto& value, const std::string& help) {
    const std::string variable =
        "WAYFARER_" + absl::AsciiStrToUpper(absl::StrReplaceAll(name, {{"-", "_"}}));
    return app.add_option("--" + name, value, help)->envname(variable)->capture_default_str();
  };
  flag("listen", options.transport.listen, "HOST:PORT to serve on; port 0 picks a free one");
  flag("store", options.store, "An SQLite file, or a postgresql:// URL that replicas share");
  flag("store-wait-seconds", store_wait_seconds, "How long to wait for the store at the start")
      ->check(CLI::Range(0, 86400));

  app.option_defaults()->group("Access");
  flag("tls-cert", access.tls_cert, "PEM file of the server's certificate and its chain");
  flag("tls-key", access.tls_key, "PEM file of its key");
  flag("tls-client-ca", access.tls_client_ca, "PEM file of the authority that clients must be of");
  flag("query-token", access.query_token, "Tokens that allow queries, between commas");
  flag("query-token-file", access.query_token_file, "A file of them");
  flag("change-token", access.change_token, "Tokens that allow changes too, between commas");
  flag("change-token-file", access.change_token_file, "A file of them");
  flag("anonymous", access.anonymous, "What callers without a token may do")
      ->check(CLI::IsMember({"queries", "all"}));

  app.option_defaults()->group("Limits");
  flag("threads", options.calls.threads, "Threads for each kind of query, and for index builds")
      ->check(CLI::Range(1, 1024));
  flag("max-queued", options.calls.max_queued, "Calls of one kind that may wait for a thread")
      ->check(CLI::Range(1, 1 << 20));
  flag("memory-mib", memory_mib, "Memory for maps and their indexes")
      ->check(CLI::Range(1, 1 << 30));
  flag("call-memory-mib", call_memory_mib, "Memory for requests, replies and the work between")
      ->check(CLI::Range(4, 1 << 30));
  flag("max-maps", options.maps.max_maps, "How many maps there may be")
      ->check(CLI::Range(1, 1 << 20));
  flag("max-domains", options.domains.max_domains, "How many domains there may be")
      ->check(CLI::Range(1, 1 << 20));
  flag("max-index", max_index, "The last index to build")->check(CLI::IsMember(index_names));

  app.option_defaults()->group("Operation");
  flag("metrics-listen", options.metrics_listen, "HOST:PORT to serve Prometheus metrics on");
  flag("max-connection-seconds", options.transport.max_connection_seconds,
       "When to ask clients to connect anew, and so find new replicas; 0 for never")
      ->check(CLI::Range(0, 86400));
  flag("drain-notice-seconds", drain_notice_seconds,
       "How long to take new calls after SIGTERM, while health says \"not serving\"")
      ->check(CLI::Range(0.0, 3600.0));
  flag("drain-seconds", drain_seconds, "How long calls may then take to finish")
      ->check(CLI::Range(0, 3600));
  flag("log-level", log_level, "The least level to log")
      ->check(CLI::IsMember({"debug", "info", "warning", "error"}));
  flag("log-format", log_format, "How to write the log")->check(CLI::IsMember({"text", "json"}));
  CLI11_PARSE(app, argc, argv);

  SetUpLogging(log_level, log_format == "json");
  CaptureLibraryLogs();
  if (const absl::Status status = access.ApplyTo(options); !status.ok()) {
    spdlog::error("{}", std::string(status.message()));
    return 1;
  }
  options.calls.memory_bytes = call_memory_mib << 20;
  options.domains.memory_bytes = std::min(options.domains.memory_bytes, machine.memory_bytes / 8);
  options.transport.threads = (options.calls.threads + 1) / 2;
  options.maps.build_threads = options.calls.threads;
  options.maps.memory_bytes = memory_mib << 20;
  options.maps.max_index = index_names.at(max_index);
  options.store_patience = std::chrono::seconds(store_wait_seconds);
  options.drain_notice = std::chrono::milliseconds(std::lround(1000 * drain_notice_seconds));
  options.drain_time = std::chrono::seconds(drain_seconds);
  return options;
}

}  // namespace wayfarer::server
