#include <gmock/gmock.h>

#include <fstream>

#include "absl/strings/str_cat.h"
#include "google/protobuf/descriptor.h"
#include "nlohmann/json.hpp"
#include "tests/harness/raw_channel.h"
#include "tests/harness/running_server.h"

namespace wayfarer::test {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

const std::string kQueryToken = "query-0123456789abcdef";
const std::string kChangeToken = "change-0123456789abcdef";

// Every method of every file in proto/, so that a new one cannot be missed.
std::vector<std::string> EveryMethod() {
  std::vector<std::string> methods;
  for (const auto& entry : std::filesystem::directory_iterator("proto/wayfarer/v1")) {
    const auto* file = google::protobuf::DescriptorPool::generated_pool()->FindFileByName(
        entry.path().lexically_relative("proto").string());
    if (file == nullptr) throw std::logic_error("not linked in: " + entry.path().string());
    for (int s = 0; s < file->service_count(); ++s) {
      for (int m = 0; m < file->service(s)->method_count(); ++m) {
        methods.push_back(absl::StrCat("/", file->service(s)->full_name(), "/",
                                       file->service(s)->method(m)->name()));
      }
    }
  }
  return methods;
}

bool Changes(const std::string& method) {
  return ::testing::Value(method, ::testing::ContainsRegex("/(Put|Edit|Delete)"));
}

// An empty request that gets past the check succeeds, or fails as an invalid argument.
std::string Verdict(const RawChannel& channel, const std::string& method,
                    const std::string& token) {
  const absl::Status status = channel.Call(method, "", token.empty() ? "" : "Bearer " + token);
  return status.ok() || absl::IsInvalidArgument(status) ? "let in"
                                                        : absl::StatusCodeToString(status.code());
}

std::string StartFailure(Words flags) {
  flags.insert(flags.begin(), {Program("wayfarer-server"), "--store", "/no/such/store"});
  const Finished run = RunToEnd(flags);
  EXPECT_NE(run.exit_code, 0);
  return run.err;
}

TEST(Access, EveryRpcChecksItsToken) {
  const ScratchFolder folder;
  const std::string other_token = "an-older-change-token";
  RunningServer server(
      {"--log-level", "debug", "--change-token-file",
       folder.Write("tokens", "\xEF\xBB\xBF" + other_token + "\r\n\r\n" + kChangeToken + "\r\n")},
      {"WAYFARER_QUERY_TOKEN=" + kQueryToken});
  const RawChannel channel(server.address());
  ASSERT_GE(EveryMethod().size(), 23);
  for (const std::string& method : EveryMethod()) {
    SCOPED_TRACE(method);
    for (const std::string& wrong :
         Words{"", "change-0123456789abcdeF", kChangeToken + "0", kChangeToken.substr(0, 20)}) {
      EXPECT_EQ(Verdict(channel, method, wrong), "UNAUTHENTICATED");
    }
    EXPECT_EQ(Verdict(channel, method, kQueryToken),
              Changes(method) ? "PERMISSION_DENIED" : "let in");
    EXPECT_EQ(Verdict(channel, method, kChangeToken), "let in");
    EXPECT_EQ(Verdict(channel, method, other_token), "let in");
  }
  EXPECT_TRUE(server.client().CheckHealth().ok());
  EXPECT_THAT(server.process().err(), HasSubstr("UNAUTHENTICATED"));
  EXPECT_THAT(server.process().err(), Not(HasSubstr("0123456789")));
}

TEST(Access, AnonymousCallersMayBeAllowedQueries) {
  const RunningServer server({"--anonymous", "queries", "--change-token", kChangeToken});
  const RawChannel channel(server.address());
  for (const std::string& method : EveryMethod()) {
    EXPECT_EQ(Verdict(channel, method, ""), Changes(method) ? "UNAUTHENTICATED" : "let in")
        << method;
  }
}

TEST(Access, TheCliSendsItsToken) {
  const ScratchFolder folder;
  const RunningServer server({"--change-token", kChangeToken});
  EXPECT_THAT(server.Cli({"map", "list"}).err, HasSubstr("WAYFARER_TOKEN"));
  EXPECT_EQ(server.Cli({"map", "list", "--token", kChangeToken}).err, "");
  EXPECT_EQ(
      server.Cli({"map", "list", "--token-file", folder.Write("t", kChangeToken + "\r\n")}).err,
      "");
  EXPECT_THAT(server.Cli({"map", "list", "--token", "two\nlines"}).err, HasSubstr("printable"));
}

// The store cannot be opened, so none of these ever listens.
TEST(Access, UnsafeFlagsAreRefused) {
  const ScratchFolder folder;
  const std::string passed = "/no/such/store";
  for (const char* listen : {"0.0.0.0:0", "[::]:0", "127.example:0"}) {
    EXPECT_THAT(StartFailure({"--listen", listen}), HasSubstr("anyone there could replace maps"));
  }
  EXPECT_THAT(StartFailure({"--listen", "0.0.0.0:0", "--anonymous", "all"}), HasSubstr(passed));
  EXPECT_THAT(StartFailure({"--listen", "0.0.0.0:0", "--query-token", kQueryToken}),
              HasSubstr(passed));
  EXPECT_THAT(StartFailure({"--change-token", "short"}), HasSubstr("token 1 is not 16 to"));
  EXPECT_THAT(StartFailure({"--change-token-file", folder.Write("empty", "")}), HasSubstr("empty"));
  EXPECT_THAT(StartFailure({"--change-token-file", folder.Write("blank", "\n")}),
              HasSubstr("holds no token"));
  EXPECT_THAT(StartFailure({"--change-token", kQueryToken, "--query-token", kQueryToken}),
              HasSubstr("is also a change token"));
  EXPECT_THAT(StartFailure({"--change-token", kChangeToken, "--anonymous", "all"}),
              HasSubstr("unchecked"));
  EXPECT_THAT(StartFailure({"--tls-client-ca", "ca.pem"}), HasSubstr("needs both"));
}

TEST(RetryPolicy, SparesExactlyTheWrites) {
  const auto policy = nlohmann::json::parse(std::ifstream("clients/retry_policy.json"));
  const auto& spared = policy["methodConfig"][1];
  Words named;
  for (const auto& name : spared["name"]) {
    named.push_back("/" + name.value("service", "") + "/" + name.value("method", ""));
  }
  Words writes;
  std::ranges::copy_if(EveryMethod(), std::back_inserter(writes), Changes);
  EXPECT_THAT(named, ::testing::UnorderedElementsAreArray(writes));
  EXPECT_FALSE(spared.contains("retryPolicy"));
}

class Tls : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!IsInstalled("openssl")) GTEST_SKIP() << "needs openssl";
    for (const char* name : {"server", "client", "stranger"}) {
      ASSERT_EQ(RunToEnd({"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                          "ec_paramgen_curve:P-256", "-nodes", "-subj", std::string("/CN=") + name,
                          "-addext", "subjectAltName=IP:127.0.0.1", "-out", Cert(name), "-keyout",
                          Key(name)})
                    .exit_code,
                0);
    }
  }

  std::string Cert(const std::string& name) const { return folder_.PathOf(name + ".crt"); }
  std::string Key(const std::string& name) const { return folder_.PathOf(name + ".key"); }

  // The error of `map list`, if it fails.
  static std::string Listing(const RunningServer& server, Words flags, const char* timeout = "60") {
    flags.insert(flags.end(), {"--timeout", timeout, "map", "list"});
    const Finished run = server.Cli(flags);
    return run.exit_code == 0 ? "" : run.err;
  }

  ScratchFolder folder_;
};

TEST_F(Tls, ProvesTheServer) {
  const RunningServer server({"--tls-cert", Cert("server"), "--tls-key", Key("server")});
  EXPECT_EQ(Listing(server, {"--ca", Cert("server")}), "");
  EXPECT_THAT(Listing(server, {"--ca", Cert("stranger")}, "0.3"), HasSubstr("no server answered"));
  EXPECT_THAT(Listing(server, {}, "0.3"), HasSubstr("no server answered"));
}

TEST_F(Tls, ProvesTheClientToo) {
  const RunningServer server({"--tls-cert", Cert("server"), "--tls-key", Key("server"),
                              "--tls-client-ca", Cert("client")});
  const auto as = [&](const std::string& name) {
    return Words{"--ca", Cert("server"), "--cert", Cert(name), "--key", Key(name)};
  };
  EXPECT_EQ(Listing(server, as("client")), "");
  EXPECT_THAT(Listing(server, as("stranger"), "0.3"), HasSubstr("no server answered"));
  EXPECT_THAT(Listing(server, {"--ca", Cert("server")}, "0.3"), HasSubstr("no server answered"));
}

TEST_F(Tls, SaysWhatIsWrongWithItsFiles) {
  EXPECT_THAT(StartFailure({"--tls-cert", Cert("server"), "--tls-key", Key("client")}),
              HasSubstr("does not belong"));
  EXPECT_THAT(StartFailure({"--tls-cert", Key("server"), "--tls-key", Key("server")}),
              HasSubstr("no PEM certificate"));
  EXPECT_THAT(StartFailure({"--tls-cert", Cert("absent"), "--tls-key", Key("server")}),
              HasSubstr("No such file"));
}

}  // namespace
}  // namespace wayfarer::test
