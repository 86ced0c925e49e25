#include "absl/strings/str_format.h"
#include "clients/cli/arguments.h"
#include "clients/cli/session.h"
#include "clients/import/planning_files.h"
#include "google/protobuf/util/json_util.h"

namespace wayfarer::cli {
namespace {

std::string DomainSummary(const v1::DomainInfo& info) {
  return absl::StrFormat("%s: version %d, %d actions, %d tasks, %d methods%s\n", info.name(),
                         info.version(), info.action_count(), info.task_count(),
                         info.method_count(), info.needs_map() ? ", needs a map" : "");
}

// As `domain put` reads it.
std::string DomainSource(const v1::GetDomainResponse& response) {
  if (response.has_hddl()) return response.hddl();
  google::protobuf::util::JsonPrintOptions options;
  options.add_whitespace = true;
  std::string json;
  std::ignore = google::protobuf::util::MessageToJsonString(response.domain(), &json, options);
  return json;
}

struct DomainArguments : WriteArguments {
  std::string file;
  bool source = false;
};

}  // namespace

void AddDomainCommands(Command& program, Session& session) {
  Command domain = program.Subcommand("domain", "Stores and shows planning domains");
  auto& args = domain.Arguments<DomainArguments>();
  Command put = domain.Subcommand("put", "Uploads a domain, or replaces one");
  args.AddTo(put, "domain")
      .Required("FILE", args.file, "HDDL, or a Domain message in JSON or text format")
      .Does([&] {
        auto request = args.NewRequest<v1::PutDomainRequest>();
        WAYFARER_ASSIGN(std::string hddl,
                        client::ReadPlanningFile(args.file, *request.mutable_domain()));
        if (!hddl.empty()) request.set_hddl(std::move(hddl));
        WAYFARER_ASSIGN(const auto response, session.client().Call(request));
        session.Print(response.info(), DomainSummary(response.info()));
        return absl::OkStatus();
      });
  domain.Subcommand("get", "Tells a domain's version and size, or prints it")
      .Required("NAME", args.name, "The domain")
      .Flag("--source", args.source, "Print the domain itself, as HDDL or JSON")
      .Does([&] {
        v1::GetDomainRequest request;
        request.set_name(args.name);
        WAYFARER_ASSIGN(const auto response, session.client().Call(request));
        if (args.source) {
          session.Print(response, DomainSource(response));
        } else {
          session.Print(response.info(), DomainSummary(response.info()));
        }
        return absl::OkStatus();
      });
  domain.Subcommand("list", "Lists all domains").Does([&] {
    WAYFARER_ASSIGN(const auto response, session.client().Call(v1::ListDomainsRequest()));
    for (const v1::DomainInfo& info : response.domains()) session.Print(info, DomainSummary(info));
    return absl::OkStatus();
  });
  Command remove = domain.Subcommand("delete", "Removes a domain");
  args.AddTo(remove, "domain").Does([&] {
    WAYFARER_ASSIGN(const auto response,
                    session.client().Call(args.NewRequest<v1::DeleteDomainRequest>()));
    session.Print(response, args.name + ": deleted\n");
    return absl::OkStatus();
  });
}

}  // namespace wayfarer::cli
