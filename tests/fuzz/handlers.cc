// Every RPC's handler, without a transport. An input is a few calls, one on each line: the method's
// name, and its request in text format.
#include <ctime>
#include <memory>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "core/status.h"
#include "google/protobuf/text_format.h"
#include "server/catalog/domain_catalog.h"
#include "server/catalog/map_catalog.h"
#include "server/rpc/dispatcher.h"
#include "server/rpc/services.h"
#include "spdlog/spdlog.h"
#include "tests/fuzz/handler_seeds.h"
#include "tests/fuzz/message_mutator.h"
#include "tests/fuzz/replies.h"
#include "tests/fuzz/target.h"
#include "wayfarer/v1/avoidance_service.pb.h"

namespace wayfarer::fuzz {
namespace {

using google::protobuf::Message;
using google::protobuf::TextFormat;

constexpr size_t kMemoryBytes = 32 << 20;
// The one map and the one domain that an input may write. They are deleted after it.
constexpr char kScratch[] = "scratch";

struct Request {
  const server::Method* method = nullptr;
  std::unique_ptr<Message> message;
};

// Makes each agent take the place and state that a step gave it.
void Advance(v1::StepAgentsRequest& request, const v1::StepAgentsResponse& reply) {
  for (int g = 0; g < request.groups_size(); ++g) {
    for (int i = 0; i < request.groups(g).agents_size(); ++i) {
      v1::Agent& agent = *request.mutable_groups(g)->mutable_agents(i);
      *agent.mutable_position() = reply.groups(g).agents(i).position();
      agent.set_state(reply.groups(g).agents(i).state());
    }
  }
}

class Services {
 public:
  explicit Services(IndexKind max_index)
      : maps_({.memory_bytes = kMemoryBytes, .max_index = max_index, .settle_time = {}}),
        domains_({}),
        dispatcher_({}, traffic_, nullptr) {
    spdlog::set_level(spdlog::level::off);
    server::AddMapService(dispatcher_, maps_);
    server::AddPathService(dispatcher_, maps_);
    server::AddAvoidanceService(dispatcher_, maps_);
    server::AddPlannerService(dispatcher_, domains_, maps_);
    const std::string calls = StockingCalls();
    for (const absl::string_view line : absl::StrSplit(calls, '\n')) {
      const absl::Status status = Answer(Parse(line).value()).status();
      Require(status.ok(), status.ToString());
    }
  }

  absl::StatusOr<Request> Parse(absl::string_view line) const {
    const std::pair<std::string, std::string> parts = absl::StrSplit(line, absl::MaxSplits(' ', 1));
    for (const server::Method& method : dispatcher_.methods()) {
      if (method.name != parts.first) continue;
      Request request{&method, std::unique_ptr<Message>(method.request.New())};
      if (TextFormat::ParseFromString(parts.second, request.message.get())) return request;
    }
    return Invalid("%s is no call", Quoted(line));
  }

  // Returns the first refusal.
  absl::Status Run(const std::string& input) {
    absl::Status status;
    for (const absl::string_view line : absl::StrSplit(input, '\n')) {
      const absl::StatusOr<Request> request = Parse(line);
      status.Update(request.ok() ? Checked(Serve(*request)) : request.status());
    }
    maps_.Delete(kScratch).IgnoreError();
    domains_.Delete(kScratch).IgnoreError();
    return status;
  }

 private:
  absl::Status Serve(const Request& request) {
    Message& message = *request.message;
    if (request.method->lane == server::Lane::kWrite) {
      const auto* name = message.GetDescriptor()->FindFieldByName("name");
      message.GetReflection()->SetString(&message, name, kScratch);
    }
    WAYFARER_ASSIGN(std::unique_ptr<Message> reply, Answer(request));
    if (const auto* path = dynamic_cast<v1::FindPathRequest*>(&message)) {
      CheckPath(maps_.Get(path->map()).value()->indexed.map(), *path,
                static_cast<v1::FindPathResponse&>(*reply).path());
    } else if (auto* step = dynamic_cast<v1::StepAgentsRequest*>(&message)) {
      constexpr int kMoreTicks = 3;
      for (int tick = 0; tick < kMoreTicks; ++tick) {
        Advance(*step, static_cast<v1::StepAgentsResponse&>(*reply));
        WAYFARER_ASSIGN(reply, Answer(request));
      }
    }
    return absl::OkStatus();
  }

  // As the dispatcher does it, for a client with a short deadline.
  absl::StatusOr<std::unique_ptr<Message>> Answer(const Request& request) {
    std::unique_ptr<Message> reply;
    const auto run = [&](server::Call& call) {
      reply.reset(request.method->response.New());
      server::Outcomes outcomes;
      return request.method->handler(*request.message, call, *reply, outcomes);
    };
    server::Call quick = server::Call::Quick(this_thread_);
    absl::Status status =
        request.method->lane == server::Lane::kQuickQuery ? run(quick) : quick.Defer();
    if (quick.deferred()) {
      server::MemoryBudget::Claim claim(memory_);
      const auto is_late = [end = std::clock() + CLOCKS_PER_SEC / 20] {
        return std::clock() > end;
      };
      server::Call call(this_thread_, is_late, &claim, kMemoryBytes);
      status = run(call);
    }
    WAYFARER_TRY(status);
    CheckReply(*reply);
    if (request.method->lane == server::Lane::kWrite) AwaitSmallIndexes();
    return reply;
  }

  void AwaitSmallIndexes() {
    const auto scratch = maps_.Get(kScratch);
    if (!scratch.ok() || (*scratch)->indexed.map().open().area() <= 4096) maps_.WaitUntilIndexed();
  }

  server::MapCatalog maps_;
  server::DomainCatalog domains_;
  server::Traffic traffic_;
  server::Dispatcher dispatcher_;
  server::MemoryBudget memory_{kMemoryBytes};
  Workers this_thread_;
};

// The input's length picks how far its maps are indexed.
Services& ServicesFor(const std::string& input) {
  static Services all[] = {Services(IndexKind::kNone), Services(IndexKind::kJumps),
                           Services(IndexKind::kBounds), Services(IndexKind::kLabels)};
  return all[input.size() % std::size(all)];
}

}  // namespace

void Mutate(std::string& input, Dice& dice) {
  constexpr size_t kMostCalls = 4;
  static const std::vector<std::string> seeds = Seeds();
  std::vector<std::string> calls = absl::StrSplit(input, '\n');
  std::string& call = calls[dice.Below(calls.size())];
  const absl::StatusOr<Request> request = ServicesFor(input).Parse(call);
  if (!request.ok()) {
    calls = {dice.OneOf(seeds)};
  } else if (calls.size() < kMostCalls && calls[0].starts_with("Put") && dice.OneIn(10)) {
    // Any other call may ask about what this input has written.
    calls.push_back(absl::StrReplaceAll(dice.OneOf(seeds),
                                        {{"\"plain", "\"scratch"}, {"\"rich", "\"scratch"}}));
  } else {
    MutateMessage(*request->message, dice);
    TextFormat::Printer printer;
    printer.SetSingleLineMode(true);
    printer.SetUseShortRepeatedPrimitives(true);
    Require(printer.PrintToString(*request->message, &call), "cannot print the request");
    call.insert(0, request->method->name + " ");
  }
  input = absl::StrJoin(calls, "\n");
}

absl::Status Try(const std::string& input) { return ServicesFor(input).Run(input); }

}  // namespace wayfarer::fuzz
