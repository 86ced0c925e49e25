#include "clients/cpp/client.h"

#include <thread>
#include <utility>

#include "absl/strings/strip.h"
#include "core/status.h"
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

std::shared_ptr<grpc::Channel> Connect(const std::string& address) {
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(-1);  // The server bounds its replies.
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 1000);
  return grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments);
}

}  // namespace

Client::Client(Options options)
    : options_(std::move(options)), channel_(Connect(options_.address)) {}

absl::Status Client::Invoke(const Message& request, Message& response) const {
  grpc::ClientContext context;
  context.set_deadline(std::chrono::system_clock::now() + options_.timeout);
  context.set_wait_for_ready(true);
  grpc::CompletionQueue queue;
  grpc::Status status;
  const auto call = grpc::TemplatedGenericStub<Message, Message>(channel_).PrepareUnaryCall(
      &context, MethodFor(request), request, &queue);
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
    const std::string& map, absl::FunctionRef<void(const v1::MapInfo&)> watch) const {
  using std::chrono::milliseconds;
  v1::GetMapRequest request;
  request.set_name(map);
  for (milliseconds pause{1};; pause = std::min(2 * pause, milliseconds(50))) {
    WAYFARER_ASSIGN(const v1::GetMapResponse response, Call(request));
    if (response.info().indexed()) return response.info();
    watch(response.info());
    std::this_thread::sleep_for(pause);
  }
}

bool Client::WaitUntilConnected(std::chrono::milliseconds patience) const {
  return channel_->WaitForConnected(std::chrono::system_clock::now() + patience);
}

}  // namespace wayfarer::client
