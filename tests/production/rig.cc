#include "tests/production/rig.h"

#include <unistd.h>

#include <csignal>
#include <thread>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace wayfarer::test {
namespace {

// The rest of the line that `text` has after `marker`.
std::string After(const std::string& text, const std::string& marker) {
  const size_t begin = text.find(marker);
  if (begin == std::string::npos) return "";
  const std::string rest = text.substr(begin + marker.size());
  return rest.substr(0, rest.find_first_of("\"\n"));
}

std::string PostgresProgram(const std::string& name) {
  return absl::StrCat(absl::StripAsciiWhitespace(RunToEnd({"pg_config", "--bindir"}).out), "/",
                      name);
}

}  // namespace

bool Eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return true;
}

std::string OwnHost(int number) {
  return absl::StrFormat("127.%d.%d.%d", 64 * number + 1 + (getpid() >> 16) % 62,
                         getpid() >> 8 & 255, getpid() & 255);
}

std::string MetricsOf(const Process& server) {
  return RunToEnd({"curl", "--silent", "--noproxy", "*", After(server.err(), "metrics are at ")})
      .out;
}

double MetricOf(const Process& server, const std::string& series) {
  return std::stod(After(MetricsOf(server), "\n" + series + " "));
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
  request.mutable_start()->set_x(start.x);
  request.mutable_start()->set_y(start.y);
  request.mutable_goal()->set_x(goal.x);
  request.mutable_goal()->set_y(goal.y);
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
  if (Eventually([&] { return process_->err().find("ready to accept") != std::string::npos; }))
    return;
  throw std::runtime_error(process_->err());
}

void Postgres::Crash() {
  if (!process_) return;
  process_->Signal(SIGQUIT);
  process_->Wait();
  process_.reset();
}

}  // namespace wayfarer::test
