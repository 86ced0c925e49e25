#include "tests/production/rig.h"

#include <unistd.h>

#include <csignal>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "tests/harness/paths.h"

namespace wayfarer::test {
namespace {

std::string PostgresProgram(const std::string& name) {
  return absl::StrCat(absl::StripAsciiWhitespace(RunToEnd({"pg_config", "--bindir"}).out), "/",
                      name);
}

}  // namespace

std::string OwnHost(int number) {
  return absl::StrFormat("127.%d.%d.%d", 64 * number + 1 + (getpid() >> 16) % 62,
                         getpid() >> 8 & 255, getpid() & 255);
}

v1::PutMapRequest PutOf(const std::string& name, const Rows& rows) {
  v1::PutMapRequest request;
  request.set_name(name);
  *request.mutable_map() = MapMessageOf(rows);
  return request;
}

v1::EditMapRequest BlockOf(const std::string& name, Cell cell) {
  v1::EditMapRequest request;
  request.set_name(name);
  v1::Rect& rect = *request.add_edits()->mutable_block();
  rect.set_x(cell.x);
  rect.set_y(cell.y);
  return request;
}

v1::FindPathRequest PathOf(const std::string& name, Cell start, Cell goal, int64_t min_version) {
  v1::FindPathRequest request;
  request.set_map(name);
  request.set_min_map_version(min_version);
  *request.mutable_start() = PointOf(start);
  *request.mutable_goal() = PointOf(goal);
  return request;
}

v1::PutDomainRequest DomainOf(const std::string& name, int mark) {
  v1::PutDomainRequest request;
  request.set_name(name);
  request.set_hddl(absl::StrFormat("(define (domain d) (:action act%d :parameters ()))", mark));
  return request;
}

bool Postgres::IsInstalled() { return test::IsInstalled(PostgresProgram("initdb")); }

// PostgreSQL refuses to run as root.
Words Postgres::Command(const std::string& program, const Words& arguments) const {
  Words command = {"env", "--chdir", folder_.PathOf("")};
  if (geteuid() == 0) {
    command.insert(command.end(), {"setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups",
                                   "--pdeathsig=QUIT"});
  }
  command.push_back(PostgresProgram(program));
  command.insert(command.end(), arguments.begin(), arguments.end());
  return command;
}

Postgres::Postgres() {
  if (geteuid() == 0) RunToEnd({"chown", "nobody", folder_.PathOf("")});
  const Finished made = RunToEnd(
      Command("initdb", {"--no-sync", "--auth=trust", "--username=wayfarer", "--pgdata=data"}));
  if (made.exit_code != 0) throw std::runtime_error(made.err);
  Start();
}

Postgres::~Postgres() { Crash(); }

std::string Postgres::url() const {
  return absl::StrCat("postgresql://wayfarer:secret@", OwnHost(), ":25432/postgres");
}

// Without fsync, a crash of the process still loses nothing, and recovery is quick.
void Postgres::Start() {
  process_.emplace(
      Command("postgres", {"-D", "data", "-h", OwnHost(), "-p", "25432", "-k", "", "-F"}));
  if (Eventually([&] { return process_->err().find("ready to accept") != std::string::npos; })) {
    return;
  }
  throw std::runtime_error(process_->err());
}

void Postgres::Crash() {
  if (!process_) return;
  process_->Signal(SIGQUIT);
  process_->Wait();
  process_.reset();
}

}  // namespace wayfarer::test
