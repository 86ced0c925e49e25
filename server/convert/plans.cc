#include "server/convert/plans.h"

#include <algorithm>

#include "core/htn/model/text.h"

namespace wayfarer::server {
namespace {

// Each is in the order of core's enum.
constexpr v1::PlanOutcome kPlanOutcomes[] = {v1::PLAN_OUTCOME_FOUND, v1::PLAN_OUTCOME_NO_PLAN,
                                             v1::PLAN_OUTCOME_NOT_BETTER,
                                             v1::PLAN_OUTCOME_OVER_BUDGET};
constexpr v1::PlanLimit kPlanLimits[] = {v1::PLAN_LIMIT_UNSPECIFIED, v1::PLAN_LIMIT_STEPS,
                                         v1::PLAN_LIMIT_DEPTH, v1::PLAN_LIMIT_MEMORY,
                                         v1::PLAN_LIMIT_TIME};
constexpr v1::Verdict kVerdicts[] = {v1::VERDICT_CHOSEN, v1::VERDICT_FAILED, v1::VERDICT_REPEATED,
                                     v1::VERDICT_TOO_DEEP};

}  // namespace

void PlanWriter::Write(const std::string& text, std::string* out) {
  if (Count(text.size())) *out = text;
}

template <typename Message>
void PlanWriter::WriteTask(const htn::Plan& plan, const htn::Plan::Node& node, Message& out) {
  const htn::Task& task = world_.domain().tasks[node.task];
  const htn::Value* arguments = plan.ArgumentsOf(node);
  Write(world_.domain().task_names[node.task], out.mutable_name());
  for (uint32_t i = 0; i < task.arity; ++i) {
    if (htn::IsNumeric(task.variables[i].type)) {
      Write(htn::NumberText(arguments[i]), out.add_arguments());
    } else {
      Write(world_.objects()[static_cast<htn::ObjectId>(arguments[i])], out.add_arguments());
    }
  }
}

void PlanWriter::WriteResult(const htn::PlanResult& result, v1::Plan& out) {
  out.set_outcome(kPlanOutcomes[result.outcome]);
  out.set_limit(kPlanLimits[result.limit]);
  out.set_steps(result.steps);
  const htn::Plan& plan = result.plan;
  out.set_cost(plan.cost);
  const size_t actions = std::ranges::count_if(plan.nodes, &htn::Plan::Node::is_action);
  out.mutable_actions()->Reserve(actions);
  out.mutable_rank()->Reserve(plan.nodes.size() - actions);
  bytes_ += sizeof(uint32_t) * plan.nodes.size();
  for (const htn::Plan::Node& node : plan.nodes) {
    if (!node.is_action()) {
      out.add_rank(node.method);
    } else if (Count()) {
      WriteTask(plan, node, *out.add_actions());
    }
  }
  if (result.attempts_truncated) out.mutable_explanation()->set_truncated(true);
  for (const htn::Attempt& attempt : result.attempts) {
    v1::Attempt& entry = *out.mutable_explanation()->add_attempts();
    entry.set_depth(attempt.depth);
    entry.set_verdict(kVerdicts[attempt.verdict]);
    Write(attempt.task, entry.mutable_task());
    Write(attempt.method, entry.mutable_method());
    if (attempt.verdict == htn::Attempt::kFailed) {
      WriteFailure(attempt.failure, *entry.mutable_condition());
    }
  }
}

void PlanWriter::WriteTree(const htn::Plan& plan, v1::Plan& out) {
  const std::vector<uint32_t> parents = plan.Parents(world_.domain());
  for (size_t i = 0; i < plan.nodes.size() && Count(); ++i) {
    const htn::Plan::Node& node = plan.nodes[i];
    v1::PlanNode& entry = *out.add_tree();
    WriteTask(plan, node, entry);
    if (!node.is_action()) {
      Write(world_.domain().tasks[node.task].methods[node.method].name, entry.mutable_method());
    }
    entry.set_depth(parents[i] == htn::kNone ? 1 : out.tree(parents[i]).depth() + 1);
    if (parents[i] != htn::kNone) out.mutable_tree(parents[i])->add_children(i);
  }
}

void PlanWriter::WriteState(v1::World& out) {
  const htn::Domain& domain = world_.domain();
  for (htn::ObjectId object = 0; object < world_.objects().size() && Count(); ++object) {
    v1::WorldObject& entry = *out.add_objects();
    Write(world_.objects()[object], entry.mutable_name());
    Write(domain.types.names()[world_.TypeOf(object)], entry.mutable_type());
  }
  // The first atoms are those that the domain sets. They are listed even when they are zero, so
  // that the state means the same when it is sent back.
  size_t preset = 0;
  for (const htn::Constant& constant : domain.constants) preset += constant.properties.size();
  for (htn::AtomId atom = 0; atom < world_.atom_count(); ++atom) {
    if ((atom >= preset && !world_.IsSet(atom)) || !Count()) continue;
    if (domain.symbols[world_.SymbolOf(atom)].kind == htn::Symbol::kRelation) {
      Write(htn::AtomText(world_, atom), out.add_relations());
      continue;
    }
    v1::PropertyValue& property = *out.add_values();
    Write(htn::AtomText(world_, atom), property.mutable_name());
    property.set_value(world_.ValueOf(atom));
  }
  std::sort(out.mutable_relations()->begin(), out.mutable_relations()->end());
  std::sort(out.mutable_values()->pointer_begin(), out.mutable_values()->pointer_end(),
            [](const auto* a, const auto* b) { return a->name() < b->name(); });
}

void PlanWriter::WriteFailure(const htn::Failure& failure, v1::FailedCondition& out) {
  Write(failure.condition, out.mutable_text());
  for (const auto& [name, value] : failure.values) {
    v1::Reading& reading = *out.add_values();
    Write(name, reading.mutable_name());
    Write(value, reading.mutable_value());
  }
}

absl::Status PlanWriter::Finish() {
  if ((reply_bytes_ += std::exchange(bytes_, 0)) <= kMostBytes) return absl::OkStatus();
  return absl::ResourceExhaustedError(absl::StrFormat(
      "the reply would take more than its limit of %d MiB; ask for fewer plans or less detail",
      kMostBytes >> 20));
}

}  // namespace wayfarer::server
