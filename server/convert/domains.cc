#include "server/convert/domains.h"

#include <algorithm>

#include "core/htn/game/spec.h"
#include "core/htn/hddl/hddl.h"

namespace wayfarer::server {
namespace {

constexpr size_t kMostDomainBytes = 4 << 20;

std::string SpecOf(const std::string& text) { return text; }
htn::TypeSpec SpecOf(const v1::ObjectType& type);
htn::ObjectSpec SpecOf(const v1::WorldObject& object);
htn::ParameterSpec SpecOf(const v1::Parameter& parameter);
htn::ActionSpec SpecOf(const v1::PrimitiveTask& action);
htn::MethodSpec SpecOf(const v1::TaskMethod& method);
htn::TaskSpec SpecOf(const v1::CompoundTask& task);

template <typename Item>
auto SpecsOf(const google::protobuf::RepeatedPtrField<Item>& items) {
  std::vector<decltype(SpecOf(items[0]))> specs;
  specs.reserve(items.size());
  for (const Item& item : items) specs.push_back(SpecOf(item));
  return specs;
}

htn::TypeSpec SpecOf(const v1::ObjectType& type) {
  return {type.name(), type.parent(), SpecsOf(type.properties())};
}

htn::ObjectSpec SpecOf(const v1::WorldObject& object) {
  htn::ObjectSpec spec{object.name(), object.type()};
  for (const auto& entry : object.properties()) {
    spec.properties.emplace_back(entry.first, entry.second);
  }
  // A map's order differs from run to run.
  std::sort(spec.properties.begin(), spec.properties.end());
  return spec;
}

htn::ParameterSpec SpecOf(const v1::Parameter& parameter) {
  htn::ParameterSpec spec{parameter.name(), parameter.type()};
  if (parameter.has_range()) spec.range = {parameter.range().min(), parameter.range().max()};
  return spec;
}

htn::ActionSpec SpecOf(const v1::PrimitiveTask& action) {
  const v1::Effects& effects = action.effects();
  return {action.name(),
          SpecsOf(action.parameters()),
          SpecsOf(action.preconditions()),
          SpecsOf(effects.remove()),
          SpecsOf(effects.add()),
          SpecsOf(effects.assign()),
          action.cost()};
}

htn::MethodSpec SpecOf(const v1::TaskMethod& method) {
  return {method.name(), SpecsOf(method.parameters()), SpecsOf(method.bindings()),
          SpecsOf(method.preconditions()), SpecsOf(method.subtasks())};
}

htn::TaskSpec SpecOf(const v1::CompoundTask& task) {
  return {task.name(), SpecsOf(task.parameters()), SpecsOf(task.preconditions()),
          SpecsOf(task.methods())};
}

}  // namespace

absl::StatusOr<htn::Domain> DomainFromProto(const v1::PutDomainRequest& request) {
  const v1::Domain& domain = request.domain();
  if (const size_t bytes = domain.ByteSizeLong() + request.hddl().size();
      bytes > kMostDomainBytes) {
    return Invalid("the domain takes %d bytes; the limit is %d", bytes, kMostDomainBytes);
  }
  if (request.has_hddl()) return Within("hddl", htn::ReadHddlDomain(request.hddl()));
  if (!request.has_domain()) return Invalid("give the domain's content as `domain` or as `hddl`");
  return Within("domain", htn::ReadDomainSpec({SpecsOf(domain.types()), SpecsOf(domain.relations()),
                                               SpecsOf(domain.objects()), SpecsOf(domain.actions()),
                                               SpecsOf(domain.tasks())}));
}

}  // namespace wayfarer::server
