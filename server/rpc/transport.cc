#include "server/rpc/transport.h"

#include <arpa/inet.h>
#include <openssl/pem.h>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "core/status.h"
#include "grpc/health/v1/health.pb.h"
#include "grpcpp/ext/proto_server_reflection_plugin.h"
#include "grpcpp/grpcpp.h"
#include "server/rpc/dispatcher.h"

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

absl::StatusOr<Transport> Transport::Start(const Options& options, Dispatcher& dispatcher) {
  const std::string& listen = options.listen;
  WAYFARER_ASSIGN(const std::string host, HostOf(listen));
  grpc::EnableDefaultHealthCheckService(true);
  // Links it in, for reflection to find.
  static_cast<void>(grpc::health::v1::HealthCheckRequest::descriptor());
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  grpc::ServerBuilder builder;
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
  // gRPC would inflate a message in full before anything measures it.
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_DEFLATE, false);
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_GZIP, false);
  int port = 0;
  builder.AddListeningPort(listen, CredentialsFor(options.tls), &port);
  dispatcher.AddServicesTo(builder);
  std::unique_ptr<grpc::Server> server = builder.BuildAndStart();
  if (server == nullptr) {
    return absl::UnavailableError(absl::StrCat(
        "cannot listen on ", Quoted(listen),
        ": the port is taken, or the host is not this machine; choose another with --listen"));
  }
  return Transport{std::move(server), absl::StrCat(host, ":", port)};
}

}  // namespace wayfarer::server
