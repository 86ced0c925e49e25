#include "server/rpc/transport.h"

#include <arpa/inet.h>
#include <openssl/pem.h>

#include <deque>
#include <map>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "core/status.h"
#include "grpcpp/ext/proto_server_reflection_plugin.h"
#include "grpcpp/grpcpp.h"
#include "server/rpc/dispatcher.h"
#include "server/rpc/health.h"
#include "server/rpc/raw_service.h"

namespace wayfarer::server {
namespace {

template <typename T>
std::unique_ptr<T, void (*)(T*)> ReadPem(const std::string& pem,
                                         T* (*read)(BIO*, T**, pem_password_cb*, void*),
                                         void (*release)(T*)) {
  const std::unique_ptr<BIO, int (*)(BIO*)> in(BIO_new_mem_buf(pem.data(), pem.size()), BIO_free);
  char no_passphrase = '\0';
  return {read(in.get(), nullptr, nullptr, &no_passphrase), release};
}

std::shared_ptr<grpc::ServerCredentials> CredentialsFor(const Tls& tls) {
  if (tls.certificate.empty()) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions options(
      tls.client_ca.empty() ? GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE
                            : GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY);
  options.pem_key_cert_pairs.push_back({tls.key, tls.certificate});
  options.pem_root_certs = tls.client_ca;
  return grpc::SslServerCredentials(options);
}

void SetLimits(const Transport::Options& options, const Dispatcher& dispatcher,
               grpc::ServerBuilder& builder) {
  // Otherwise a second server would silently share a taken port.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  // A client that has frozen would otherwise keep its calls' memory claimed for two hours.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 60'000);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 20'000);
  if (options.max_connection_seconds > 0) {
    builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_AGE_MS,
                               1000 * options.max_connection_seconds);
  }
  builder.SetMaxReceiveMessageSize(dispatcher.max_request_bytes());
  // Bounds the requests that are still arriving, which the dispatcher has yet to see.
  builder.SetResourceQuota(grpc::ResourceQuota().Resize(dispatcher.memory_bytes()));
  // Newer versions would cancel calls that arrive in a burst, before the dispatcher can queue them.
  builder.AddChannelArgument("grpc.server.max_pending_requests", INT_MAX / 2);
  builder.AddChannelArgument("grpc.server.max_pending_requests_hard_limit", INT_MAX);
  // gRPC would inflate a message in full before anything measures it.
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_DEFLATE, false);
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_GZIP, false);
}

}  // namespace

absl::Status CheckTls(const Tls& tls) {
  const auto certificate = ReadPem(tls.certificate, PEM_read_bio_X509, X509_free);
  if (certificate == nullptr) return Invalid("--tls-cert: the file holds no PEM certificate");
  const auto key = ReadPem(tls.key, PEM_read_bio_PrivateKey, EVP_PKEY_free);
  if (key == nullptr) return Invalid("--tls-key: the file holds no PEM key without a passphrase");
  if (X509_check_private_key(certificate.get(), key.get()) != 1) {
    return Invalid("--tls-key: the key does not belong to the certificate of --tls-cert");
  }
  if (!tls.client_ca.empty() && ReadPem(tls.client_ca, PEM_read_bio_X509, X509_free) == nullptr) {
    return Invalid("--tls-client-ca: the file holds no PEM certificate");
  }
  return absl::OkStatus();
}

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

bool IsLoopback(const std::string& host) {
  in_addr address{};
  return host == "localhost" || host == "[::1]" ||
         (inet_pton(AF_INET, host.c_str(), &address) == 1 &&
          ntohl(address.s_addr) >> 24 == IN_LOOPBACKNET);
}

// Each is destroyed before what it uses.
struct Transport::Parts {
  std::string address;
  Health health;
  std::map<const google::protobuf::ServiceDescriptor*, RawService> services;
  std::deque<EventLoop> loops;
  std::unique_ptr<grpc::Server> server;
};

absl::StatusOr<std::unique_ptr<Transport>> Transport::Start(const Options& options,
                                                            Dispatcher& dispatcher) {
  WAYFARER_ASSIGN(const std::string host, HostOf(options.listen));
  auto parts = std::make_unique<Parts>();
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  grpc::ServerBuilder builder;
  SetLimits(options, dispatcher, builder);
  int port = 0;
  builder.AddListeningPort(options.listen, CredentialsFor(options.tls), &port);
  for (Method& method : dispatcher.methods()) {
    parts->services.try_emplace(method.descriptor.service(), dispatcher).first->second.Add(method);
  }
  for (auto& [descriptor, service] : parts->services) {
    builder.RegisterService(&service);
    parts->health.AddService(std::string{descriptor->full_name()});
  }
  builder.RegisterService(&parts->health);
  for (int i = 0; i < options.threads; ++i) parts->loops.emplace_back(builder.AddCompletionQueue());

  parts->server = builder.BuildAndStart();
  if (parts->server == nullptr) {
    return absl::UnavailableError(absl::StrCat(
        "cannot listen on ", Quoted(options.listen),
        ": the port is taken, or the host is not this machine; choose another with --listen"));
  }
  parts->address = absl::StrCat(host, ":", port);
  for (const EventLoop& loop : parts->loops) {
    for (auto& [descriptor, service] : parts->services) service.AcceptOn(loop.queue());
    parts->health.AcceptOn(loop.queue());
  }
  return std::unique_ptr<Transport>(new Transport(std::move(parts)));
}

Transport::Transport(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Transport::~Transport() = default;

void Transport::Warn() { parts_->health.Enter(Health::Stage::kDraining); }

void Transport::Stop(std::chrono::seconds patience) {
  parts_->health.Enter(Health::Stage::kStopping);
  parts_->server->Shutdown(std::chrono::system_clock::now() + patience);
  parts_->loops.clear();
}

const std::string& Transport::address() const { return parts_->address; }

}  // namespace wayfarer::server
