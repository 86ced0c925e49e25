#include "clients/command/command.h"

#include <iostream>

#include "CLI/CLI.hpp"

namespace wayfarer::cli {

Command::Command(const std::string& name, const std::string& help, const std::string& version)
    : program_(std::make_shared<Program>(Program{.root = std::make_shared<CLI::App>(help, name)})),
      app_(program_->root.get()) {
  app_->set_version_flag("--version", version);
  app_->require_subcommand(1);
  app_->fallthrough();  // The program's own options may also follow a subcommand.
}

Command Command::Subcommand(const std::string& name, const std::string& help) {
  return {program_, app_->add_subcommand(name, help)->require_subcommand(1)};
}

template <typename T>
Command& Command::Optional(const std::string& name, T& value, const std::string& help,
                           const std::string& variable) {
  CLI::Option* option = app_->add_option(name, value, help)->envname(variable);
  if (value != T{}) option->capture_default_str();
  // A repeated option takes one value each time, and leaves the next word to the positionals.
  if (name.starts_with("--")) option->allow_extra_args(false);
  return *this;
}

template <typename T>
Command& Command::Required(const std::string& name, T& value, const std::string& help) {
  Optional(name, value, help);
  app_->get_option(name)->required();
  return *this;
}

// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses.
#define WAYFARER_ARGUMENT_TYPE(T)                                                 \
  template Command& Command::Optional(const std::string&, T&, const std::string&, \
                                      const std::string&);                        \
  template Command& Command::Required(const std::string&, T&, const std::string&)
// NOLINTEND(bugprone-macro-parentheses)
WAYFARER_ARGUMENT_TYPE(std::string);
WAYFARER_ARGUMENT_TYPE(int);
WAYFARER_ARGUMENT_TYPE(int64_t);
WAYFARER_ARGUMENT_TYPE(double);
WAYFARER_ARGUMENT_TYPE(std::optional<int64_t>);
WAYFARER_ARGUMENT_TYPE(std::optional<double>);
WAYFARER_ARGUMENT_TYPE(std::vector<std::string>);
WAYFARER_ARGUMENT_TYPE(std::vector<int>);

Command& Command::Choice(const std::string& name, std::string& value,
                         const std::vector<std::string>& choices, const std::string& help) {
  Optional(name, value, help);
  app_->get_option(name)->transform(CLI::IsMember(choices, CLI::ignore_case));
  return *this;
}

Command& Command::Flag(const std::string& name, bool& value, const std::string& help) {
  app_->add_flag(name, value, help);
  return *this;
}

Command& Command::Each(const std::string& name, const std::function<void(const std::string&)>& use,
                       const std::string& help) {
  app_->add_option_function<std::string>(name, use, help)->trigger_on_parse();
  return *this;
}

Command& Command::BeforeEach(std::function<absl::Status()> action) {
  program_->before_each = std::move(action);
  return *this;
}

void Command::Does(std::function<absl::Status()> action) {
  app_->require_subcommand(0);
  app_->callback([program = program_.get(), action = std::move(action)] {
    program->status = program->before_each();
    if (program->status.ok()) program->status = action();
  });
}

int Command::Run(int argc, char** argv,
                 const std::function<std::string(const absl::Status&)>& advice) {
  CLI11_PARSE(*app_, argc, argv);
  absl::Status& status = program_->status;
  if (status.ok() && !std::cout.flush()) status = absl::DataLossError("cannot write the output");
  if (status.ok()) return 0;
  std::cerr << app_->get_name() << ": " << status.message() << '\n'
            << (advice ? advice(status) : "");
  return 1;
}

}  // namespace wayfarer::cli
