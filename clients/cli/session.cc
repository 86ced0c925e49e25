#include "clients/cli/session.h"

#include <iostream>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "clients/cli/json_line.h"
#include "clients/import/text_file.h"

namespace wayfarer::cli {

Session::Session(Command& program) {
  program.Optional("--server", options_.address, "The server's HOST:PORT", "WAYFARER_SERVER")
      .Optional("--timeout", timeout_seconds_, "Seconds to wait for each call", "WAYFARER_TIMEOUT")
      .Optional("--token", options_.token, "The token to send", "WAYFARER_TOKEN")
      .Optional("--token-file", token_file_, "A file that holds it", "WAYFARER_TOKEN_FILE")
      .Flag("--tls", tls_, "Use TLS; the next three options imply it")
      .Optional("--ca", tls_files_.ca, "PEM file of the server's authority", "WAYFARER_CA")
      .Optional("--cert", tls_files_.certificate, "PEM file of your certificate", "WAYFARER_CERT")
      .Optional("--key", tls_files_.key, "PEM file of its key", "WAYFARER_KEY")
      .Flag("--json", json_, "Print one JSON object a line")
      .BeforeEach([this] { return Prepare(); });
  program.Subcommand("health", "Fails unless the server is serving").Does([this] {
    WAYFARER_TRY(client().CheckHealth());
    std::cout << (json_ ? R"({"status": "SERVING"})" : "SERVING") << '\n';
    return absl::OkStatus();
  });
}

absl::Status Session::Prepare() {
  if (!token_file_.empty()) {
    WAYFARER_ASSIGN(const std::string text, client::ReadFile(token_file_));
    const std::vector<client::Line> lines = client::LinesOf(text);
    if (lines.empty()) return Invalid("--token-file: the file holds no token");
    options_.token = std::string(absl::StripAsciiWhitespace(lines[0].text));
  }
  if (tls_files_.certificate.empty() != tls_files_.key.empty()) {
    return Invalid("give both --cert and --key, or neither");
  }
  if (!tls_ && tls_files_.ca.empty() && tls_files_.key.empty()) return absl::OkStatus();
  client::Client::Tls& tls = options_.tls.emplace(tls_files_);
  for (std::string* pem : {&tls.ca, &tls.certificate, &tls.key}) {
    if (pem->empty()) continue;
    const std::string path = *pem;
    WAYFARER_ASSIGN(*pem, client::ReadFile(path));
    if (!absl::StrContains(*pem, "-----BEGIN ")) return Invalid("%s is not a PEM file", path);
  }
  return absl::OkStatus();
}

const client::Client& Session::client() {
  if (client_) return *client_;
  constexpr double kLongestSeconds = 1e6;
  const std::chrono::milliseconds timeout(
      static_cast<int64_t>(1000 * std::max(0.0, std::min(timeout_seconds_, kLongestSeconds))));
  options_.timeout = timeout;
  client_.emplace(options_);
  if (const std::chrono::seconds patience(1);
      timeout > patience && !client_->WaitUntilConnected(patience)) {
    std::cerr << "Waiting for a server at " << options_.address << " ...\n";
  }
  return *client_;
}

void Session::Print(const google::protobuf::Message& message, const std::string& text) const {
  std::cout << (json_ ? JsonLine(message) : text);
}

std::string Session::AdviceOn(const absl::Status& status) {
  if (absl::StartsWith(status.message(), "no server answered")) {
    return "Start one with wayfarer-server, or name yours with --server HOST:PORT. If it "
           "runs, check that --ca, --cert and --key suit its TLS settings.\n";
  }
  if (absl::IsUnauthenticated(status) || absl::IsPermissionDenied(status)) {
    return "Give a token with --token-file, or in WAYFARER_TOKEN.\n";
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
