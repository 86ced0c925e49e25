#include "server/rpc/server.h"

#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "grpc/health/v1/health.pb.h"
#include "grpcpp/ext/proto_server_reflection_plugin.h"
#include "grpcpp/grpcpp.h"
#include "server/catalog/domain_catalog.h"
#include "server/rpc/dispatcher.h"
#include "server/rpc/services.h"

namespace wayfarer::server {
namespace {

// The largest map, at a byte a cell for terrain and a bit for walls, fits with room to spare.
constexpr int kMaxMessageBytes = 96 << 20;

absl::StatusOr<std::string> HostOf(const std::string& listen) {
  const size_t colon = listen.rfind(':');
  uint32_t port = 0;
  if (colon != std::string::npos && colon > 0 &&
      absl::SimpleAtoi(listen.substr(colon + 1), &port) && port <= UINT16_MAX) {
    return listen.substr(0, colon);
  }
  return Invalid("cannot listen on %s: write the address as HOST:PORT, such as 127.0.0.1:50051",
                 Quoted(listen));
}

}  // namespace

// In the order of their dependence, so that each is destroyed before what it uses.
struct Server::Parts {
  explicit Parts(const Options& options)
      : options(options), maps(options.maps), dispatcher({options.threads, options.max_queued}) {
    services.push_back(NewMapService(dispatcher, maps));
    services.push_back(NewPathService(dispatcher, maps));
    services.push_back(NewAvoidanceService(dispatcher, maps));
    services.push_back(NewPlannerService(dispatcher, domains, maps));
  }

  const Options options;
  MapCatalog maps;
  DomainCatalog domains{{}};
  Dispatcher dispatcher;
  std::vector<std::unique_ptr<grpc::Service>> services;
  std::unique_ptr<grpc::Server> transport;
  std::string address;
};

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const Options& options) {
  WAYFARER_ASSIGN(const std::string host, HostOf(options.listen));
  auto parts = std::make_unique<Parts>(options);

  grpc::EnableDefaultHealthCheckService(true);
  grpc::health::v1::HealthCheckRequest::descriptor();  // Links it in, for reflection to find.
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  grpc::ServerBuilder builder;
  // Otherwise a second server would silently share a taken port.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  builder.SetMaxReceiveMessageSize(kMaxMessageBytes);
  int port = 0;
  builder.AddListeningPort(options.listen, grpc::InsecureServerCredentials(), &port);
  for (const auto& service : parts->services) builder.RegisterService(service.get());
  parts->transport = builder.BuildAndStart();
  if (parts->transport == nullptr) {
    return absl::UnavailableError(absl::StrCat(
        "cannot listen on ", Quoted(options.listen),
        ": the port is taken, or the host is not this machine; choose another with --listen"));
  }
  parts->address = absl::StrCat(host, ":", port);
  return std::unique_ptr<Server>(new Server(std::move(parts)));
}

Server::Server(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Server::~Server() {
  parts_->transport->GetHealthCheckService()->Shutdown();
  parts_->transport->Shutdown(std::chrono::system_clock::now() + parts_->options.drain_time);
}

const std::string& Server::address() const { return parts_->address; }

}  // namespace wayfarer::server
