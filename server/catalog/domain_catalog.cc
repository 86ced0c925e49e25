#include "server/catalog/domain_catalog.h"

#include "server/catalog/domain_size.h"
#include "server/convert/common.h"
#include "server/convert/domains.h"
#include "spdlog/spdlog.h"

namespace wayfarer::server {

absl::Status DomainCatalog::Load(Store& store) {
  const auto encode = [](const DomainVersion& domain) {
    v1::PutDomainRequest request;
    request.set_name(domain.name);
    if (domain.description.has_hddl()) request.set_hddl(domain.description.hddl());
    if (domain.description.has_domain()) *request.mutable_domain() = domain.description.domain();
    return request.SerializeAsString();
  };
  const auto decode = [this](const std::string&, const DomainVersion*,
                             absl::Span<const Record> records) -> absl::StatusOr<DomainVersion> {
    v1::PutDomainRequest request;
    if (!request.ParseFromString(records.back().content)) {
      return absl::DataLossError("its record does not parse");
    }
    return Prepare(request, records.back().version);
  };
  return shelf_.Load(store, {encode, decode});
}

absl::StatusOr<DomainVersion> DomainCatalog::Prepare(const v1::PutDomainRequest& request,
                                                     Version version) const {
  WAYFARER_ASSIGN(htn::Domain domain, DomainFromProto(request));
  DomainVersion prepared{
      request.name(), version, {}, request.SpaceUsedLong() + CompiledBytes(domain)};
  size_t others = 0;
  for (const Pinned& other : List()) others += other->name == prepared.name ? 0 : other->bytes;
  if (others + prepared.bytes > options_.memory_bytes) {
    return absl::ResourceExhaustedError(absl::StrFormat(
        "the domain needs %d bytes of memory, and other domains have %d of the %d allowed; delete "
        "one first",
        prepared.bytes, others, options_.memory_bytes));
  }

  if (request.has_hddl()) prepared.description.set_hddl(request.hddl());
  if (request.has_domain()) *prepared.description.mutable_domain() = request.domain();
  v1::DomainInfo& info = *prepared.description.mutable_info();
  info.set_name(request.name());
  info.set_version(version);
  for (const htn::Task& task : domain.tasks) {
    info.set_action_count(info.action_count() + (task.primitive ? 1 : 0));
    info.set_method_count(info.method_count() + task.methods.size());
  }
  info.set_task_count(domain.tasks.size() - info.action_count());
  info.set_needs_map(htn::NeedsMap(domain));
  prepared.program = std::make_unique<const htn::Program>(std::move(domain));
  return prepared;
}

absl::StatusOr<DomainCatalog::Pinned> DomainCatalog::Put(const v1::PutDomainRequest& request) {
  const auto make = [&](const DomainVersion*, Version version) {
    return Prepare(request, version);
  };
  WAYFARER_ASSIGN(Pinned written, shelf_.Write(request.name(), ExpectedVersion(request), make));
  spdlog::info("domain {} is at version {}", written->name, written->version);
  return written;
}

absl::Status DomainCatalog::Delete(const std::string& name, std::optional<Version> expected) {
  WAYFARER_TRY(shelf_.Delete(name, expected));
  spdlog::info("domain {} is deleted", name);
  return absl::OkStatus();
}

}  // namespace wayfarer::server
