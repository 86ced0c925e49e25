#include "clients/cpp/client.h"

#include <algorithm>
#include <mutex>
#include <thread>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "absl/synchronization/notification.h"
#include "clients/cpp/busy.h"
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
  arguments.SetLoadBalancingPolicyName("round_robin");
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

// The channel, and the thread that receives the answers to background calls.
class Client::Connection {
 public:
  explicit Connection(Options options)
      : options_(std::move(options)), channel_(Connect(options_)) {}

  ~Connection() {
    queue_.Shutdown();
    if (receiver_.joinable()) receiver_.join();
  }

  const Options& options() const { return options_; }
  const std::shared_ptr<grpc::Channel>& channel() const { return channel_; }

  // Each tag that is given to this queue must be an absl::Notification.
  grpc::CompletionQueue& background_queue() {
    std::call_once(started_, [this] { receiver_ = std::thread([this] { Receive(); }); });
    return queue_;
  }

 private:
  void Receive() {
    void* tag = nullptr;
    for (bool ok = false; queue_.Next(&tag, &ok);) static_cast<absl::Notification*>(tag)->Notify();
  }

  Options options_;
  std::shared_ptr<grpc::Channel> channel_;
  grpc::CompletionQueue queue_;
  std::once_flag started_;
  std::thread receiver_;
};

// One request and its response.
class Client::Exchange {
 public:
  explicit Exchange(Client client) : client_(std::move(client)) {}

  // If this returns true, `queue` will yield `tag` when the exchange is over.
  bool Begin(const std::string& method, const Message& request, Message& response,
             grpc::CompletionQueue& queue, void* tag) {
    const std::string& token = client_.connection_->options().token;
    // gRPC ends the process if it is given a header that it cannot send.
    if (!std::ranges::all_of(token, absl::ascii_isgraph)) {
      status_ = {grpc::INVALID_ARGUMENT,
                 "the token may have only printable ASCII characters, and no spaces"};
      return false;
    }
    if (!token.empty()) context_.AddMetadata("authorization", "Bearer " + token);
    context_.set_deadline(std::chrono::system_clock::now() + client_.timeout_);
    reader_ = grpc::TemplatedGenericStub<Message, Message>(client_.connection_->channel())
                  .PrepareUnaryCall(&context_, method, request, &queue);
    reader_->StartCall();
    reader_->Finish(&response, &status_, tag);
    return true;
  }

  void Cancel() { context_.TryCancel(); }

  // Once it is over.
  absl::Status Result() const {
    const Connection& connection = *client_.connection_;
    if (status_.error_code() == grpc::DEADLINE_EXCEEDED &&
        connection.channel()->GetState(false) != GRPC_CHANNEL_READY) {
      return absl::UnavailableError(absl::StrFormat("no server answered at %s within %g s",
                                                    connection.options().address,
                                                    client_.timeout_.count() / 1000.0));
    }
    if (status_.ok()) return absl::OkStatus();
    absl::Status status(static_cast<absl::StatusCode>(status_.error_code()),
                        status_.error_message());
    const auto& trailers = context_.GetServerTrailingMetadata();
    if (const auto pause = trailers.find(kRetryPushback); pause != trailers.end()) {
      status.SetPayload(kRetryPushback,
                        absl::Cord(absl::string_view(pause->second.data(), pause->second.size())));
    }
    return status;
  }

 private:
  Client client_;
  grpc::ClientContext context_;
  grpc::Status status_;
  std::unique_ptr<grpc::ClientAsyncResponseReader<Message>> reader_;
};

class Client::BackgroundExchange : public Flight {
 public:
  BackgroundExchange(const Client& client, const Message& request, Message& response)
      : exchange_(client) {
    grpc::CompletionQueue& queue = client.connection_->background_queue();
    if (!exchange_.Begin(MethodFor(request), request, response, queue, &over_)) over_.Notify();
  }

  ~BackgroundExchange() override {
    if (!over_.HasBeenNotified()) exchange_.Cancel();
    over_.WaitForNotification();
  }

  bool Ready() const override { return over_.HasBeenNotified(); }

  absl::Status Wait() override {
    over_.WaitForNotification();
    return exchange_.Result();
  }

 private:
  Exchange exchange_;
  absl::Notification over_;
};

Client::Client(Options options)
    : timeout_(options.timeout), connection_(std::make_shared<Connection>(std::move(options))) {}

Client Client::WithTimeout(std::chrono::milliseconds timeout) const {
  Client client = *this;
  client.timeout_ = timeout;
  return client;
}

std::unique_ptr<Flight> Client::Launch(const Message& request, Message& response) const {
  return std::make_unique<BackgroundExchange>(*this, request, response);
}

absl::Status Client::Invoke(const Message& request, Message& response) const {
  return Invoke(MethodFor(request), request, response);
}

// Receives on the calling thread, which saves handing the answer over.
absl::Status Client::Invoke(const std::string& method, const Message& request,
                            Message& response) const {
  grpc::CompletionQueue queue;
  Exchange exchange(*this);
  void* tag = &exchange;
  bool ok = false;
  if (exchange.Begin(method, request, response, queue, tag)) queue.Next(&tag, &ok);
  return exchange.Result();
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
  return connection_->channel()->WaitForConnected(std::chrono::system_clock::now() + patience);
}

}  // namespace wayfarer::client
