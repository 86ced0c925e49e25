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

uint32_t PackedActions::IndexOf(std::string_view word) {
  const uint32_t known = words.Find(word);
  return known != htn::kNone ? known : words.Add(word);
}

void PackedActionsToProto(absl::Span<const PackedActions> parts, v1::BatchFindPlansResponse& out) {
  size_t total = 0;
  for (const PackedActions& part : parts) total += part.actions.size();
  out.mutable_actions()->Reserve(total);
  PackedActions all;
  std::vector<uint32_t> renumbered;
  for (const PackedActions& part : parts) {
    renumbered.clear();
    for (const std::string& word : part.words.all()) renumbered.push_back(all.IndexOf(word));
    out.mutable_action_counts()->Add(part.counts.begin(), part.counts.end());
    for (auto next = part.actions.begin(); next != part.actions.end();) {
      out.add_actions(renumbered[*next++]);
      const uint32_t arity = *next++;
      out.add_actions(arity);
      for (uint32_t i = 0; i < arity; ++i) out.add_actions(renumbered[*next++]);
    }
  }
  for (const std::string& word : all.words.all()) out.add_words(word);
}

void PlanWriter::Write(const std::string& text, std::string* out) {
  if (Count(text.size())) *out = text;
}

const std::string& PlanWriter::ArgumentText(const htn::Plan& plan, const htn::Plan::Node& node,
                                            uint32_t position) {
  const htn::Value value = plan.ArgumentsOf(node)[position];
  if (htn::IsNumeric(world_.domain().tasks[node.task].variables[position].type)) {
    return number_ = htn::NumberText(value);
  }
  return world_.objects()[static_cast<htn::ObjectId>(value)];
}

template <typename Message>
void PlanWriter::WriteTask(const htn::Plan& plan, const htn::Plan::Node& node, Message& out) {
  Write(world_.domain().task_names[node.task], out.mutable_name());
  for (uint32_t i = 0; i < world_.domain().tasks[node.task].arity; ++i) {
    Write(ArgumentText(plan, node, i), out.add_arguments());
  }
}

void PlanWriter::WriteActions(const htn::Plan& plan, v1::Plan& out) {
  for (const htn::Plan::Node& node : plan.nodes) {
    if (node.is_action() && Count()) WriteTask(plan, node, *out.add_actions());
  }
}

void PlanWriter::WriteActions(const htn::Plan& plan, PackedActions& out) {
  const uint32_t known_words = out.words.size();
  int32_t& count = out.counts.emplace_back();
  for (const htn::Plan::Node& node : plan.nodes) {
    if (!node.is_action()) continue;
    const uint32_t arity = world_.domain().tasks[node.task].arity;
    if (!Count(sizeof(uint32_t) * arity)) break;
    ++count;
    out.actions.push_back(out.IndexOf(world_.domain().task_names[node.task]));
    out.actions.push_back(arity);
    for (uint32_t i = 0; i < arity; ++i) {
      out.actions.push_back(out.IndexOf(ArgumentText(plan, node, i)));
    }
  }
  for (uint32_t word = known_words; word < out.words.size(); ++word) Count(out.words[word].size());
}

void PlanWriter::WriteResult(const htn::PlanResult& result, v1::Plan& out) {
  out.set_outcome(kPlanOutcomes[result.outcome]);
  out.set_limit(kPlanLimits[result.limit]);
  out.set_steps(result.steps);
  out.set_cost(result.plan.cost);
  const std::vector<htn::Plan::Node>& nodes = result.plan.nodes;
  out.mutable_rank()->Reserve(nodes.size() -
                              std::ranges::count_if(nodes, &htn::Plan::Node::is_action));
  for (const htn::Plan::Node& node : nodes) {
    if (!node.is_action()) out.add_rank(node.method);
  }
  Count(sizeof(uint32_t) * out.rank_size());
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
    v1::Reading& reading = *out.add_readings();
    Write(name, reading.mutable_name());
    Write(value, reading.mutable_value());
  }
}

absl::StatusOr<size_t> PlanWriter::Finish() {
  const size_t before = reply_bytes_.fetch_add(bytes_);
  const size_t after = before + std::exchange(bytes_, 0);
  if (after <= kMostBytes) return ((after >> 20) - (before >> 20)) << 20;
  return absl::ResourceExhaustedError(absl::StrFormat(
      "the reply would take more than its limit of %d MiB; ask for fewer plans or less detail",
      kMostBytes >> 20));
}

}  // namespace wayfarer::server
