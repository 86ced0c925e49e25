#include "tests/harness/process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <ctime>
#include <fstream>
#include <sstream>

namespace wayfarer::test {
namespace {

std::vector<char*> Pointers(const Words& words) {
  std::vector<char*> pointers;
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  return pointers;
}

}  // namespace

ScratchFolder::ScratchFolder() {
  std::string name = std::filesystem::temp_directory_path() / "wayfarer-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), name);
  }
  path_ = name;
}

ScratchFolder::~ScratchFolder() { std::filesystem::remove_all(path_); }

std::string ScratchFolder::Write(const std::string& name, const std::string& content) const {
  std::ofstream(PathOf(name), std::ios::binary) << content;
  return PathOf(name);
}

std::string ScratchFolder::Read(const std::string& name) const {
  std::ostringstream content;
  content << std::ifstream(PathOf(name), std::ios::binary).rdbuf();
  return content.str();
}

std::string Program(const std::string& name) { return WAYFARER_BIN "/" + name; }

bool IsInstalled(const std::string& program) {
  return RunToEnd({"sh", "-c", R"(command -v "$0")", program}).exit_code == 0;
}

Process::Process(const Words& command, const Words& environment) {
  // Between fork and exec, a program with threads may not allocate.
  std::vector<char*> arguments = Pointers(command);
  arguments.push_back(nullptr);
  std::vector<char*> variables = Pointers(environment);
  for (char** variable = environ; *variable != nullptr; ++variable) variables.push_back(*variable);
  variables.push_back(nullptr);
  const std::string out = folder_.PathOf("out");
  const std::string err = folder_.PathOf("err");
  pid_ = fork();
  if (pid_ < 0) throw std::system_error(errno, std::generic_category(), "fork");
  if (pid_ > 0) return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  dup2(open(out.c_str(), O_WRONLY | O_CREAT, 0600), STDOUT_FILENO);
  dup2(open(err.c_str(), O_WRONLY | O_CREAT, 0600), STDERR_FILENO);
  execvpe(arguments[0], arguments.data(), variables.data());
  _exit(127);
}

Process::~Process() {
  Signal(SIGKILL);
  Wait();
}

double Process::CpuSeconds() const {
  clockid_t clock = 0;
  timespec time{};
  if (clock_getcpuclockid(pid_, &clock) == 0) clock_gettime(clock, &time);
  return time.tv_sec + 1e-9 * time.tv_nsec;
}

void Process::Reap(int flags) {
  int status = 0;
  if (exit_code_ >= 0 || waitpid(pid_, &status, flags) != pid_) return;
  exit_code_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

bool Process::Running() {
  Reap(WNOHANG);
  return exit_code_ < 0;
}

void Process::Signal(int signal) const {
  if (exit_code_ < 0) kill(pid_, signal);

  // A process runs on for a moment after it is told to stop.
  siginfo_t stopped;
  if (signal == SIGSTOP) waitid(P_PID, pid_, &stopped, WSTOPPED | WEXITED | WNOWAIT);
}

int Process::Wait() {
  Reap(0);
  return exit_code_;
}

Finished RunToEnd(const Words& command, const Words& environment) {
  Process process(command, environment);
  const int exit_code = process.Wait();
  return {exit_code, process.out(), process.err()};
}

}  // namespace wayfarer::test
