// What path calls cost a server, beside one whose handler does nothing.

#include <unistd.h>

#include <iostream>

#include "grpcpp/grpcpp.h"
#include "tests/bench/map_benchmarks.h"
#include "tests/harness/running_server.h"
#include "wayfarer/v1/path_service.grpc.pb.h"

namespace wayfarer::bench {
namespace {

constexpr int kCallsInFlight = 32;
constexpr int kBatchSize = 256;

// On one completion queue, which is the cheapest way that this gRPC has to serve a call.
absl::Status ServeEmptyCalls() {
  struct Visit {
    grpc::ServerContext context;
    v1::FindPathRequest request;
    grpc::ServerAsyncResponseWriter<v1::FindPathResponse> writer{&context};
    bool answered = false;
  };
  v1::PathService::WithAsyncMethod_FindPath<v1::PathService::Service> service;
  int port = 0;
  grpc::ServerBuilder builder;
  builder.AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port);
  builder.RegisterService(&service);
  const auto queue = builder.AddCompletionQueue();
  const auto server = builder.BuildAndStart();
  const auto await = [&] {
    auto* visit = new Visit;
    service.RequestFindPath(&visit->context, &visit->request, &visit->writer, queue.get(),
                            queue.get(), visit);
  };
  await();
  std::cerr << "listening on 127.0.0.1:" << port << std::endl;
  void* tag = nullptr;
  for (bool ok = false; queue->Next(&tag, &ok);) {
    auto* visit = static_cast<Visit*>(tag);
    if (std::exchange(visit->answered, true)) {
      delete visit;
    } else {
      visit->writer.Finish({}, grpc::Status::OK, visit);
      await();
    }
  }
  return absl::OkStatus();
}

// Makes `count` single calls, some always in flight, and returns the server's CPU seconds for one.
absl::StatusOr<double> TimeSingleCalls(const test::Process& server, const std::string& address,
                                       absl::Span<const v1::FindPathRequest> requests,
                                       size_t count) {
  struct Flight {
    grpc::ClientContext context;
    v1::FindPathResponse response;
    grpc::Status status;
  };
  const auto stub =
      v1::PathService::NewStub(grpc::CreateChannel(address, grpc::InsecureChannelCredentials()));
  grpc::CompletionQueue queue;
  absl::Status status;
  const double before = server.CpuSeconds();
  for (size_t started = 0, finished = 0; finished < count; ++finished) {
    for (; started < std::min(count, finished + kCallsInFlight); ++started) {
      auto* flight = new Flight;
      stub->AsyncFindPath(&flight->context, requests[started % requests.size()], &queue)
          ->Finish(&flight->response, &flight->status, flight);
    }
    void* tag = nullptr;
    bool ok = false;
    queue.Next(&tag, &ok);
    const std::unique_ptr<Flight> flight(static_cast<Flight*>(tag));
    if (!flight->status.ok()) status = absl::InternalError(flight->status.error_message());
  }
  WAYFARER_TRY(status);
  return (server.CpuSeconds() - before) / count;
}

// Returns the server's CPU seconds for one item.
absl::StatusOr<double> TimeBatches(test::RunningServer& server,
                                   absl::Span<const client::ScenarioRow> queries) {
  constexpr int kBatches = 400;
  const double before = server.process().CpuSeconds();
  for (int batch = 0; batch < kBatches; ++batch) {
    v1::BatchFindPathsRequest request;
    request.set_map("m");
    v1::QueryGroup& group = *request.add_groups();
    for (int i = 0; i < kBatchSize; ++i) {
      const auto& [start, goal, length] = queries[(batch * kBatchSize + i) % queries.size()];
      for (const int number : {start.x, start.y, goal.x, goal.y}) group.add_ends(number);
    }
    WAYFARER_TRY(server.client().Call(request).status());
  }
  return (server.process().CpuSeconds() - before) / (kBatches * kBatchSize);
}

absl::StatusOr<Figures> MeasureCalls(Workload& load) {
  constexpr int kRounds = 5;
  constexpr size_t kCallsPerRound = 10'000;
  WAYFARER_TRY(load.Load());
  test::RunningServer server;
  server.PutMap("m", load.rows);
  test::Process empty({test::Program("wayfarer-bench"), "empty-server"});
  std::vector<v1::FindPathRequest> requests;
  for (const client::ScenarioRow& query : load.queries) requests.push_back(PathRequest("m", query));
  // The three take turns, so that a slow moment of the machine hits them alike.
  std::array<std::array<double, kRounds>, 3> times{};
  for (int round = 0; round < kRounds; ++round) {
    WAYFARER_ASSIGN(times[0][round],
                    TimeSingleCalls(server.process(), server.address(), requests, kCallsPerRound));
    WAYFARER_ASSIGN(times[1][round], TimeBatches(server, load.queries));
    WAYFARER_ASSIGN(times[2][round],
                    TimeSingleCalls(empty, test::AddressOf(empty), requests, kCallsPerRound));
  }
  for (auto& rounds : times) std::ranges::sort(rounds);
  return Figures{{"unary_us", 1e6 * times[0][kRounds / 2]},
                 {"batch_item_us", 1e6 * times[1][kRounds / 2]},
                 {"empty_call_us", 1e6 * times[2][kRounds / 2]}};
}

}  // namespace

void AddRpcBenchmarks(Command& program) {
  Command rpc =
      program.Subcommand("rpc", "Times the server's CPU for single and batched path calls");
  auto& load = rpc.Arguments<Workload>();
  load.AddTo(rpc);
  Reports(rpc, [&] { return MeasureCalls(load); });
  program.Subcommand("empty-server", "Serves calls that do nothing, for `rpc` to compare with")
      .Does(ServeEmptyCalls);
}

}  // namespace wayfarer::bench
