#pragma once

#include <optional>
#include <string>

#include "clients/command/command.h"
#include "clients/cpp/client.h"
#include "core/status.h"

namespace wayfarer::cli {

// The options that all commands share, and the connection that they describe.
class Session {
 public:
  explicit Session(Command& program);

  // Connects on first use.
  const client::Client& client();

  // Gives each call at least this long.
  void AllowSeconds(double seconds) { timeout_seconds_ = std::max(timeout_seconds_, seconds); }

  bool json() const { return json_; }

  // Prints the message as one line of JSON if --json was given, and otherwise the text.
  void Print(const google::protobuf::Message& message, const std::string& text) const;

  // What the user can do about an error, as lines of text; often none.
  static std::string AdviceOn(const absl::Status& status);

 private:
  // Reads the files that the options name.
  absl::Status Prepare();

  client::Client::Options options_;
  std::string token_file_;
  bool tls_ = false;
  client::Client::Tls tls_files_;  // Their paths.
  double timeout_seconds_ = 30;
  bool json_ = false;
  std::optional<client::Client> client_;
};

void AddMapCommands(Command& program, Session& session);
void AddPathCommands(Command& program, Session& session);
void AddQueryCommands(Command& program, Session& session);
void AddStepCommands(Command& program, Session& session);
void AddDomainCommands(Command& program, Session& session);
void AddPlanCommands(Command& program, Session& session);

}  // namespace wayfarer::cli
