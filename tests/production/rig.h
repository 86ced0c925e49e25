// What the tests of a server's life in production share.
#pragma once

#include <optional>
#include <string>

#include "tests/harness/running_server.h"

namespace wayfarer::test {

// One of four loopback hosts that only this process uses, so that a port there is free, and stays
// so while its server restarts.
std::string OwnHost(int number = 0);

v1::PutMapRequest PutOf(const std::string& name, const Rows& rows);
v1::EditMapRequest BlockOf(const std::string& name, Cell cell);
v1::FindPathRequest PathOf(const std::string& name, Cell start, Cell goal, int64_t min_version = 0);
// A small domain, which differs with `mark`.
v1::PutDomainRequest DomainOf(const std::string& name, int mark);

// A PostgreSQL server of its own, started.
class Postgres {
 public:
  static bool IsInstalled();

  Postgres();
  ~Postgres();

  std::string url() const;
  void Start();
  void Crash();

 private:
  Words Command(const std::string& program, const Words& arguments) const;

  ScratchFolder folder_;
  std::optional<Process> process_;
};

}  // namespace wayfarer::test
