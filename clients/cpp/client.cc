#include "clients/cpp/client.h"

#include <algorithm>
#include <thread>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "core/status.h"
#include "grpc/health/v1/health.pb.h"
#include "grpcpp/generic/generic_stub.h"
#include "grpcpp/grpcpp.h"
#include "grpcpp/impl/codegen/proto_utils.h"

namespace wayfarer::client {
namespace {

using google::protobuf::Message;

// Each file of the API has one service, whose method Foo takes a FooRequest.
std::string MethodFor(const Message& request) {
  const google::protobuf::Descriptor& type = *request.GetDescriptor();
  return absl::StrFormat("/%s/%s", type.file()->service(0)->full_name(),
                         absl::StripSuffix(type.name(), "Request"));
}

constexpr char kRetryPolicy[] =
#include "retry_policy.inc"
    ;

std::shared_ptr<grpc::Channel> Connect(const Client::Options& options) {
  grpc::ChannelArguments arguments;
  arguments.SetServiceConfigJSON(kRetryPolicy);
  // gRPC does not retry a request that is larger than this.
  arguments.SetInt(GRPC_ARG_PER_RPC_RETRY_BUFFER_SIZE, 128 << 20);
  arguments.SetMaxReceiveMessageSize(-1);  // The server bounds its replies.
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 1000);
  const auto& tls = options.tls;
  return grpc::CreateCustomChannel(options.address,
                                   tls ? grpc::SslCredentials({tls->ca, tls->key, tls->certificate})
                                       : grpc::InsecureChannelCredentials(),
                                   arguments);
}

}  // namespace

Client::Client(Options options) : options_(std::move(options)), channel_(Connect(options_)) {}

absl::Status Client::Invoke(const Message& request, Message& response) const {
  return Invoke(MethodFor(request), request, response);
}

absl::Status Client::Invoke(const std::string& method, const Message& request,
                            Message& response) const {
  // gRPC ends the process if it is given a header that it cannot send.
  if (!std::ranges::all_of(options_.token, absl::ascii_isgraph)) {
    return Invalid("the token may have only printable ASCII characters, and no spaces");
  }
  grpc::ClientContext context;
  if (!options_.token.empty()) context.AddMetadata("authorization", "Bearer " + options_.token);
  context.set_deadline(std::chrono::system_clock::now() + options_.timeout);
  grpc::CompletionQueue queue;
  grpc::Status status;
  const auto call = grpc::TemplatedGenericStub<Message, Message>(channel_).PrepareUnaryCall(
      &context, method, request, &queue);
  call->StartCall();
  call->Finish(&response, &status, &status);
  void* tag = nullptr;
  bool ok = false;
  queue.Next(&tag, &ok);
  if (status.error_code() == grpc::DEADLINE_EXCEEDED &&
      channel_->GetState(false) != GRPC_CHANNEL_READY) {
    return absl::UnavailableError(absl::StrFormat("no server answered at %s within %g s",
                                                  options_.address,
                                                  options_.timeout.count() / 1000.0));
  }
  return {static_cast<absl::StatusCode>(status.error_code()), status.error_message()};
}

absl::StatusOr<v1::MapInfo> Client::WaitUntilIndexed(
    const std::string& map, int64_t min_version,
    absl::FunctionRef<void(const v1::MapInfo&)> watch) const {
  using std::chrono::milliseconds;
  v1::GetMapRequest request;
  request.set_name(map);
  request.set_min_version(min_version);
  for (milliseconds pause{1};; pause = std::min(2 * pause, milliseconds(50))) {
    WAYFARER_ASSIGN(const v1::GetMapResponse response, Call(request));
    if (response.info().indexed()) return response.info();
    watch(response.info());
    std::this_thread::sleep_for(pause);
  }
}

absl::Status Client::CheckHealth() const {
  namespace health = grpc::health::v1;
  health::HealthCheckResponse response;
  WAYFARER_TRY(Invoke("/grpc.health.v1.Health/Check", health::HealthCheckRequest(), response));
  if (response.status() == health::HealthCheckResponse::SERVING) return absl::OkStatus();
  return absl::UnavailableError("the server is not serving");
}

bool Client::WaitUntilConnected(std::chrono::milliseconds patience) const {
  return channel_->WaitForConnected(std::chrono::system_clock::now() + patience);
}

}  // namespace wayfarer::client
