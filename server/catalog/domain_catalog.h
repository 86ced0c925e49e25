#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/htn/compile/program.h"
#include "server/catalog/shelf.h"
#include "wayfarer/v1/planner_service.pb.h"

namespace wayfarer::server {

// About how many bytes of memory a byte of a domain or problem takes once it is read.
inline constexpr size_t kGrowthOfSource = 32;

// One version of a named domain, compiled.
struct DomainVersion {
  std::string name;
  Version version = 0;
  v1::GetDomainResponse description;  // With the source as it was uploaded.
  size_t bytes = 0;                   // Of memory, as estimated.
  std::unique_ptr<const htn::Program> program;
};

// The named planning domains of a server. Any thread may call.
class DomainCatalog {
 public:
  using Pinned = Shelf<DomainVersion>::Pinned;

  struct Options {
    size_t max_domains = 4096;
    size_t memory_bytes = size_t{1} << 30;  // For all domains together.
  };

  explicit DomainCatalog(const Options& options)
      : options_(options), shelf_("domain", options.max_domains) {}

  // As for Shelf. A domain is stored as a v1::PutDomainRequest.
  absl::Status Load(Store& store);
  Ledger& ledger() { return shelf_.ledger(); }

  absl::StatusOr<Pinned> Get(const std::string& name, Version least = 0) const {
    return shelf_.Get(name, least);
  }
  std::vector<Pinned> List() const { return shelf_.List(); }

  absl::StatusOr<Pinned> Put(const v1::PutDomainRequest& request);
  absl::Status Delete(const std::string& name, std::optional<Version> expected = {});

 private:
  absl::StatusOr<DomainVersion> Prepare(const v1::PutDomainRequest& request, Version version) const;

  const Options options_;
  Shelf<DomainVersion> shelf_;
};

}  // namespace wayfarer::server
