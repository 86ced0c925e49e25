#include "server/access_flags.h"

#include <cstring>
#include <fstream>
#include <sstream>

#include "spdlog/spdlog.h"

namespace wayfarer::server {
namespace {

// Empty if no file is named. An empty file is an error, lest it switch a check off.
absl::StatusOr<std::string> ContentOf(const std::string& flag, const std::string& path) {
  if (path.empty()) return "";
  std::ostringstream content;
  errno = 0;
  if (content << std::ifstream(path, std::ios::binary).rdbuf()) return content.str();
  return Invalid("%s: cannot read the file: %s", flag,
                 errno == 0 ? "it is empty" : std::strerror(errno));
}

absl::StatusOr<std::vector<std::string>> TokensOf(const std::string& flag, const std::string& value,
                                                  const std::string& path) {
  if (value.empty() && path.empty()) return std::vector<std::string>();
  if (path.empty()) return Within(flag, ParseTokens(value));
  if (!value.empty()) return Invalid("give either %s or %s-file, not both", flag, flag);
  WAYFARER_ASSIGN(const std::string content, ContentOf(flag + "-file", path));
  return Within(flag + "-file", ParseTokens(content));
}

absl::StatusOr<Tls> TlsOf(const AccessFlags& flags) {
  Tls tls;
  if (flags.tls_cert.empty() && flags.tls_key.empty() && flags.tls_client_ca.empty()) return tls;
  if (flags.tls_cert.empty() || flags.tls_key.empty()) {
    return Invalid("TLS needs both --tls-cert and --tls-key");
  }
  WAYFARER_ASSIGN(tls.certificate, ContentOf("--tls-cert", flags.tls_cert));
  WAYFARER_ASSIGN(tls.key, ContentOf("--tls-key", flags.tls_key));
  WAYFARER_ASSIGN(tls.client_ca, ContentOf("--tls-client-ca", flags.tls_client_ca));
  WAYFARER_TRY(CheckTls(tls));
  return tls;
}

}  // namespace

absl::Status AccessFlags::ApplyTo(Server::Options& options) const {
  Access& access = options.calls.access;
  WAYFARER_ASSIGN(const std::string host, HostOf(options.transport.listen));
  WAYFARER_ASSIGN(options.transport.tls, TlsOf(*this));
  WAYFARER_ASSIGN(access.query_tokens, TokensOf("--query-token", query_token, query_token_file));
  WAYFARER_ASSIGN(access.change_tokens,
                  TokensOf("--change-token", change_token, change_token_file));
  if (std::ranges::find_first_of(access.query_tokens, access.change_tokens) !=
      access.query_tokens.end()) {
    return Invalid("a query token is also a change token; give each kind its own");
  }

  const bool has_tokens = !access.query_tokens.empty() || !access.change_tokens.empty();
  if (anonymous.empty() && !has_tokens && tls_client_ca.empty() && !IsLoopback(host)) {
    return Invalid(
        "%s may be reached from other machines, and anyone there could replace maps; set "
        "WAYFARER_CHANGE_TOKEN or --tls-client-ca, or allow it with --anonymous queries or "
        "--anonymous all",
        Quoted(options.transport.listen));
  }
  if (anonymous == "all" && has_tokens) {
    return Invalid("--anonymous all would leave the tokens unchecked; give one or the other");
  }
  access.anonymous = anonymous == "queries" ? Rights::kQuery
                     : has_tokens           ? Rights::kNone
                                            : Rights::kChange;
  if (has_tokens && tls_cert.empty() && !IsLoopback(host)) {
    spdlog::warn("without --tls-cert, tokens cross the network in plain text");
  }
  return absl::OkStatus();
}

}  // namespace wayfarer::server
