#include "tests/harness/raw_channel.h"

#include <future>

#include "grpcpp/generic/generic_stub.h"
#include "grpcpp/grpcpp.h"

namespace wayfarer::test {

RawChannel::RawChannel(const std::string& address) {
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(-1);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);  // A connection of its own.
  channel_ = grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments);
}

absl::Status RawChannel::Call(const std::string& method, const std::string& request,
                              const std::string& authorization) const {
  const auto outcome = std::make_shared<std::promise<absl::Status>>();
  Start(
      method, request, std::chrono::minutes(1),
      [outcome](const absl::Status& status) { outcome->set_value(status); }, authorization);
  return outcome->get_future().get();
}

void RawChannel::Start(const std::string& method, const std::string& request,
                       std::chrono::milliseconds timeout, std::function<void(absl::Status)> done,
                       const std::string& authorization) const {
  struct Flight {
    grpc::ClientContext context;
    grpc::ByteBuffer request;
    grpc::ByteBuffer reply;
  };
  const grpc::Slice bytes(request);
  auto* flight = new Flight{.request = grpc::ByteBuffer(&bytes, 1)};
  flight->context.set_deadline(std::chrono::system_clock::now() + timeout);
  if (!authorization.empty()) flight->context.AddMetadata("authorization", authorization);
  grpc::GenericStub(channel_).UnaryCall(
      &flight->context, method, {}, &flight->request, &flight->reply,
      [flight, done = std::move(done)](const grpc::Status& status) {
        delete flight;
        done({static_cast<absl::StatusCode>(status.error_code()), status.error_message()});
      });
}

}  // namespace wayfarer::test
