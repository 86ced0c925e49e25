// Runs the project's programs as users do.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

namespace wayfarer::test {

using Words = std::vector<std::string>;

// A new folder that is removed with this object.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  std::string PathOf(const std::string& name) const { return path_ / name; }
  // Returns the file's path.
  std::string Write(const std::string& name, const std::string& content) const;
  std::string Read(const std::string& name) const;

 private:
  std::filesystem::path path_;
};

// The path of one of the project's programs in this build.
std::string Program(const std::string& name);
bool IsInstalled(const std::string& program);

// A child process. It is killed with this object, or when the thread that started it ends.
class Process {
 public:
  // `environment` holds NAME=VALUE, added to this process's own.
  explicit Process(const Words& command, const Words& environment = {});
  ~Process();

  pid_t pid() const { return pid_; }
  std::string out() const { return folder_.Read("out"); }
  std::string err() const { return folder_.Read("err"); }
  double CpuSeconds() const;  // Of all its threads so far.

  bool Running();
  void Signal(int signal) const;
  int Wait();  // The exit code, or 128 plus the signal that ended it.

 private:
  void Reap(int flags);

  ScratchFolder folder_;
  pid_t pid_;
  int exit_code_ = -1;
};

struct Finished {
  int exit_code;
  std::string out;
  std::string err;
};

Finished RunToEnd(const Words& command, const Words& environment = {});

}  // namespace wayfarer::test
