#include "core/htn/search/guide.h"

#include <algorithm>

#include "core/htn/search/landmarks.h"

namespace wayfarer::htn {
namespace {

// The relation inside a literal.
const Expression& Unsigned(const Expression& literal) {
  return literal.op == Op::kNot ? literal.operands[0] : literal;
}

Fingerprint PartialKey(SymbolId symbol, uint32_t position, ObjectId object) {
  return Extend(Seed(~(uint64_t{symbol} * kMaxArity + position)), object);
}

}  // namespace

void Guide::Reset(const Network& network, World& world, const Tactic::Weights& weights) {
  world_ = &world;
  weights_ = weights;
  for (const AtomId atom : with_roles_) roles_[atom] = {};
  with_roles_.clear();
  states_.assign(1, {});
  calls_.assign(1, {.purpose = Seed(0)});
  guards_.clear();
  seen_.Clear();
  wishes_.Clear();
  most_achievements_ = 0;
  least_work_left_ = Analysis::kEndless;
  latest_record_ = 0;

  std::vector<AtomId> wanted;
  for (const Condition& goal : network.tasks().goal) {
    const Expression& fact = Unsigned(goal.test);
    if (fact.op != Op::kAtom || std::ranges::any_of(fact.terms, &Term::is_variable)) continue;
    const AtomId atom = world.Intern(fact.id, fact.terms, nullptr);
    const bool positive = &fact == &goal.test;
    GiveRole(atom).goal = positive ? 1 : -1;

    if (positive) wanted.push_back(atom);
  }

  uint64_t bit = 1;
  for (const AtomId atom : FindLandmarks(world, std::move(wanted), 64)) {
    GiveRole(atom).landmark = bit;
    bit <<= 1;
  }
}

Guide::Role& Guide::GiveRole(AtomId atom) {
  if (atom >= roles_.size()) roles_.resize(world_->atom_count());
  with_roles_.push_back(atom);
  return roles_[atom];
}

void Guide::AddState(const Branch& branch, std::span<const Change> changes, int64_t step) {
  Progress progress = states_[branch.state];
  progress.penalty += weights_.changes;
  bool novel = false;
  // An action that removes and adds the same fact has not changed it.
  restored_.clear();
  for (const Change& change : changes) {
    if (world_->ValueOf(change.atom) == change.before) restored_.push_back(change.atom);
  }
  std::ranges::sort(restored_);
  for (const Change& change : changes) {
    if (std::ranges::binary_search(restored_, change.atom)) continue;
    const Role role = RoleOf(change.atom);
    const bool added = change.after != 0;
    if (role.goal != 0) {
      const bool achieved = added == (role.goal > 0);
      progress.achievements += achieved ? 1 : -1;
      progress.penalty += achieved ? -weights_.goals : weights_.goals;
    }
    if (added && (role.landmark & ~progress.landmarks) != 0) {
      progress.landmarks |= role.landmark;
      ++progress.achievements;
      progress.penalty -= weights_.landmarks;
    }
    if (BreaksGuard(branch.call, change.atom, added)) progress.penalty += weights_.dooms;
    if (weights_.wishes != 0 && IsWished(change.atom)) {
      progress.penalty += added ? -weights_.wishes : weights_.wishes;
    }
    if (added && weights_.staleness != 0) {
      const Fingerprint era = Extend(calls_[branch.call].purpose, progress.achievements);
      const Fingerprint key = Extend(era, world_->KeyOf(change.atom));
      novel |= seen_.Insert(key, 0) == kNone;
    }
  }
  progress.staleness = novel ? 0 : progress.staleness + 1;
  states_.push_back(progress);
  if (progress.achievements > most_achievements_) {
    most_achievements_ = progress.achievements;
    latest_record_ = step;
  }
}

void Guide::NoteReturn(Branch& branch, int64_t step) {
  const Instruction& call = branch.at[-1];
  if (call.task != kNone) return;
  for (const Expression& goal : call.due_goals) {
    const Expression& fact = Unsigned(goal);
    const bool holds = world_->Get(fact.id, fact.terms, nullptr) != 0;
    if (holds != (&fact == &goal)) branch.cost += weights_.overdue;
  }
  if (call.size_after < least_work_left_) {
    least_work_left_ = call.size_after;
    latest_record_ = step;
  }
}

void Guide::NoteFailure(const Test& test, const Value* frame) {
  const Expression& fact = test.condition;
  if (weights_.wishes == 0 || fact.op != Op::kAtom) return;
  wishes_.Insert(world_->Key(fact.id, fact.terms, frame), 0);
}

void Guide::NoteFailure(const Generator& generator, const Value* frame) {
  if (weights_.wishes == 0 || generator.known.empty()) return;
  const Expression& fact = generator.test->condition;
  const uint32_t position = generator.known[0];
  wishes_.Insert(
      PartialKey(fact.id, position, static_cast<ObjectId>(fact.terms[position].In(frame))), 0);
}

bool Guide::IsWished(AtomId atom) const {
  const SymbolId symbol = world_->SymbolOf(atom);
  const size_t arity = world_->domain().symbols[symbol].parameters.size();
  for (uint32_t i = 0; i < arity; ++i) {
    if (wishes_.Find(PartialKey(symbol, i, world_->ArgumentOf(atom, i))) != kNone) return true;
  }
  return wishes_.Find(world_->KeyOf(atom)) != kNone;
}

bool Guide::BreaksGuard(CallId call, AtomId atom, bool truth) const {
  if (!RoleOf(atom).guarded) return false;
  for (; call != kNone; call = calls_[call].guarded_ancestor) {
    for (uint32_t i = calls_[call].guards_begin; i < calls_[call].guards_end; ++i) {
      if (guards_[i].atom == atom) return guards_[i].truth != truth;
    }
  }
  return false;
}

void Guide::AddCall(const Branch& branch, const Value* frame) {
  const Context& outer = calls_[branch.call];
  Context context{outer.work_after + branch.at->size_after, outer.penalty + branch.cost};
  for (const Expression& literal : branch.at->commitments) {
    const Expression& fact = Unsigned(literal);
    if (BreaksGuard(branch.call, world_->Find(fact.id, fact.terms, frame), &fact == &literal)) {
      context.penalty += weights_.dooms;
    }
  }
  context.guarded_ancestor =
      outer.guards_begin < outer.guards_end ? branch.call : outer.guarded_ancestor;
  context.guards_begin = guards_.size();
  for (const Test* guard : branch.at->guards) {
    const Expression& fact = Unsigned(guard->condition);
    const AtomId atom = world_->Intern(fact.id, fact.terms, frame);
    if (!RoleOf(atom).guarded) GiveRole(atom).guarded = true;
    guards_.push_back({atom, &fact == &guard->condition});
  }
  context.guards_end = guards_.size();
  context.purpose = branch.call == 0 ? Seed(reinterpret_cast<uintptr_t>(branch.at)) : outer.purpose;
  calls_.push_back(context);
}

size_t Guide::bytes() const {
  return with_roles_.size() * sizeof(Role) + states_.size() * sizeof(Progress) +
         calls_.size() * sizeof(Context) + guards_.size() * sizeof(Guard) + seen_.bytes() +
         wishes_.bytes();
}

}  // namespace wayfarer::htn
