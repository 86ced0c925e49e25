#include "server/flags.h"

#include <map>
#include <string>

#include "CLI/CLI.hpp"
#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "server/runtime/machine.h"
#include "spdlog/sinks/stdout_color_sinks.h"
#include "spdlog/spdlog.h"

namespace wayfarer::server {

std::variant<Server::Options, int> ReadFlags(int argc, char** argv) {
  const std::map<std::string, IndexKind> index_names = {{"jumps", IndexKind::kCorners},
                                                        {"bounds", IndexKind::kBounds},
                                                        {"labels", IndexKind::kLabels}};
  const Machine machine = ReadMachine();
  Server::Options options{.threads = machine.cores};
  size_t memory_mib = machine.memory_bytes / 2 >> 20;
  std::string max_index = "labels";
  int drain_seconds = options.drain_time.count();
  std::string log_level = "info";

  CLI::App app("Answers path, avoidance and planning requests over gRPC.", "wayfarer-server");
  app.set_version_flag("--version", WAYFARER_VERSION);
  const auto flag = [&](const std::string& name, auto& value, const std::string& help) {
    const std::string variable =
        "WAYFARER_" + absl::AsciiStrToUpper(absl::StrReplaceAll(name, {{"-", "_"}}));
    return app.add_option("--" + name, value, help)->envname(variable)->capture_default_str();
  };
  flag("listen", options.listen, "HOST:PORT to serve on; port 0 picks a free one");
  flag("threads", options.threads, "Threads for queries, for plans and for index builds")
      ->check(CLI::Range(1, 1024));
  flag("max-queued", options.max_queued, "Calls of one kind that may wait for a thread")
      ->check(CLI::Range(1, 1 << 20));
  flag("memory-mib", memory_mib, "Memory for maps and their indexes")
      ->check(CLI::Range(1, 1 << 30));
  flag("max-index", max_index, "The last index to build")->check(CLI::IsMember(index_names));
  flag("drain-seconds", drain_seconds, "How long calls may finish after SIGTERM")
      ->check(CLI::Range(0, 3600));
  flag("log-level", log_level, "The least level to log")
      ->check(CLI::IsMember({"debug", "info", "warning", "error"}));
  CLI11_PARSE(app, argc, argv);

  options.maps.build_threads = options.threads;
  options.maps.memory_bytes = memory_mib << 20;
  options.maps.max_index = index_names.at(max_index);
  options.drain_time = std::chrono::seconds(drain_seconds);
  spdlog::set_default_logger(spdlog::stderr_color_mt("wayfarer"));
  spdlog::set_level(spdlog::level::from_str(log_level));
  return options;
}

}  // namespace wayfarer::server
