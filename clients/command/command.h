#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"

namespace CLI {
class App;
}

namespace wayfarer::cli {

// A command of the command line, and its arguments. Wraps CLI11, whose header takes long to
// compile. A name that begins with -- is an option; any other is positional. Each variable must
// live until the command has run: Arguments() makes such ones.
class Command {
 public:
  Command(const std::string& name, const std::string& help, const std::string& version);

  Command Subcommand(const std::string& name, const std::string& help);

  template <typename T>
  T& Arguments() {
    auto arguments = std::make_shared<T>();
    program_->arguments.push_back(arguments);
    return *arguments;
  }

  // T is one of the types that command.cc lists: strings, numbers, optionals and vectors. If
  // `variable` is given, that environment variable stands in for the option.
  template <typename T>
  Command& Optional(const std::string& name, T& value, const std::string& help,
                    const std::string& variable = "");
  template <typename T>
  Command& Required(const std::string& name, T& value, const std::string& help);
  Command& Choice(const std::string& name, std::string& value,
                  const std::vector<std::string>& choices, const std::string& help);
  Command& Flag(const std::string& name, bool& value, const std::string& help);
  // Calls `use` for each time that the option is given, in the order of the command line.
  Command& Each(const std::string& name, const std::function<void(const std::string&)>& use,
                const std::string& help);

  // Runs before any command of the program, which is left out if this fails.
  Command& BeforeEach(std::function<absl::Status()> action);

  // What the command does. One without this needs a subcommand.
  void Does(std::function<absl::Status()> action);

  // Runs the command that the words name, explains any error, and returns the exit code.
  int Run(int argc, char** argv,
          const std::function<std::string(const absl::Status&)>& advice = nullptr);

 private:
  struct Program {
    std::shared_ptr<CLI::App> root;
    std::vector<std::shared_ptr<void>> arguments;
    std::function<absl::Status()> before_each = absl::OkStatus;
    absl::Status status;
  };

  Command(std::shared_ptr<Program> program, CLI::App* app)
      : program_(std::move(program)), app_(app) {}

  std::shared_ptr<Program> program_;
  CLI::App* app_;
};

}  // namespace wayfarer::cli
