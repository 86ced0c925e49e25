#include "clients/cli/session.h"

#include <iostream>

#include "absl/strings/match.h"
#include "google/protobuf/util/json_util.h"

namespace wayfarer::cli {

Session::Session(Command& program) {
  program.Optional("--server", address_, "The server's HOST:PORT", "WAYFARER_SERVER")
      .Optional("--timeout", timeout_seconds_, "Seconds to wait for each call", "WAYFARER_TIMEOUT")
      .Flag("--json", json_, "Print one JSON object a line");
}

const client::Client& Session::client() {
  if (client_) return *client_;
  constexpr double kLongestSeconds = 1e6;
  const std::chrono::milliseconds timeout(
      static_cast<int64_t>(1000 * std::max(0.0, std::min(timeout_seconds_, kLongestSeconds))));
  client_.emplace(client::Client::Options{.address = address_, .timeout = timeout});
  if (const std::chrono::seconds patience(1);
      timeout > patience && !client_->WaitUntilConnected(patience)) {
    std::cerr << "Waiting for a server at " << address_ << " ...\n";
  }
  return *client_;
}

void Session::Print(const google::protobuf::Message& message, const std::string& text) const {
  if (!json_) {
    std::cout << text;
    return;
  }
  google::protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  std::string line;
  if (google::protobuf::util::MessageToJsonString(message, &line, options).ok()) {
    std::cout << line << '\n';
  } else {
    std::cout.setstate(std::ios::failbit);  // Reported when the command ends.
  }
}

std::string Session::AdviceOn(const absl::Status& status) {
  if (absl::StartsWith(status.message(), "no server answered")) {
    return "Start one with wayfarer-server, or name yours with --server HOST:PORT.\n";
  }
  if (absl::StartsWith(status.message(), "there is no map")) {
    return "See the maps with `wayfarer map list`, or upload one with `wayfarer map put NAME "
           "FILE`.\n";
  }
  if (absl::StartsWith(status.message(), "there is no domain")) {
    return "See the domains with `wayfarer domain list`, or upload one with `wayfarer domain put "
           "NAME FILE`.\n";
  }
  return absl::IsDeadlineExceeded(status) ? "Allow more time with --timeout SECONDS.\n" : "";
}

}  // namespace wayfarer::cli
