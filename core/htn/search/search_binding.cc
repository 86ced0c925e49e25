// How the search gives variables their values.
#include <algorithm>

#include "core/htn/search/search.h"

namespace wayfarer::htn {
namespace {

// The shortest chain of atoms that has every fact matching the generator.
World::Chain Narrowest(World& world, const Generator& generator, const Value* frame) {
  const Expression& atom = generator.test->condition;
  World::Chain best = world.AtomsOf(atom.id);
  for (const uint32_t position : generator.known) {
    constexpr uint32_t kNotWorthAnIndex = 4;
    if (best.size <= kNotWorthAnIndex) break;
    const auto object = static_cast<ObjectId>(atom.terms[position].In(frame));
    const World::Chain chain = world.AtomsWith(atom.id, position, object);
    if (chain.size < best.size) best = chain;
  }
  return best;
}

// Visits the true atoms of the chain, and perhaps other true ones of its symbol. A chain keeps
// every atom that was ever true, so that of a relation like At grows with each step of a long walk.
template <typename Visit>
void ForEachFact(World& world, SymbolId symbol, const World::Chain& chain, Meter& meter,
                 Visit visit) {
  constexpr uint32_t kNotWorthAList = 32;
  if (chain.size > kNotWorthAList) {
    if (const auto facts = world.SetAtomsOf(symbol); facts.size() < chain.size / 4) {
      meter.Hasten(facts.size() / 4);
      for (const AtomId atom : facts) visit(atom);
      return;
    }
  }
  meter.Hasten(chain.size / 4);
  for (AtomId atom = chain.first; atom != kNone; atom = world.Next(chain, atom)) {
    if (world.ValueOf(atom) != 0) visit(atom);
  }
}

}  // namespace

bool Search::Let(Branch& branch) {
  const Instruction& at = *branch.at;
  const Variable& variable = at.method->variables[at.slot];
  Value* frame = frames_.DraftFrom(branch.frame, at.frame_size, at.frame_size);
  const Value value = frame[at.slot] = evaluator_.Evaluate(*at.value, frame);
  const bool in_range =
      !variable.range || (value >= variable.range->min && value <= variable.range->max);
  if (!in_range || !world_->IsA(value, variable.type)) {
    if (Diary* notes = diary()) notes->NoteNoValue(branch.depth, at, frame);
    return false;
  }
  if (!Passes(at.tests, at, branch.depth, frame)) return false;
  branch.frame = frames_.Keep(at.frame_size);
  ++branch.at;
  return true;
}

// Candidates are the numbers of a range, the objects of a type, or a list kept among the frames.
bool Search::Bind(Branch& branch) {
  const Instruction& at = *branch.at;
  const Variable& variable = at.method->variables[at.slot];
  if (const auto& range = variable.range) {
    return TryValues(branch, 0, int64_t{range->max} - range->min + 1);
  }
  const std::span<const ObjectId> objects = world_->ObjectsOf(variable.type);
  if (objects.empty()) {
    if (Diary* notes = diary()) notes->NoteNoValue(branch.depth, at, frames_.At(branch.frame));
    return false;
  }
  if (at.generators.empty() && !tactic_->shuffle_values) {
    return TryValues(branch, 0, objects.size());
  }

  uint32_t count = objects.size();
  if (at.generators.empty()) {
    std::ranges::copy(objects, frames_.Draft(count));
  } else {
    count = ListCandidates(branch);
  }
  const uint32_t begin = frames_.Keep(count);
  if (tactic_->shuffle_values) {
    Value* list = frames_.At(begin);
    for (uint32_t i = 1; i < count; ++i) std::swap(list[i], list[Random(i + 1)]);
  }
  return meter_->Spend(count / 8) && TryValues(branch, begin, begin + count);
}

// Drafts the objects that one of the generators allows, in the world's order, and counts them.
uint32_t Search::ListCandidates(const Branch& branch) {
  const Instruction& at = *branch.at;
  const Generator* generator = at.generators.data();
  World::Chain chain = Narrowest(*world_, *generator, frames_.At(branch.frame));
  for (const Generator& other : std::span(at.generators).subspan(1)) {
    if (chain.size <= 2) break;
    const World::Chain narrower = Narrowest(*world_, other, frames_.At(branch.frame));
    if (narrower.size < chain.size) {
      chain = narrower;
      generator = &other;
    }
  }

  Value* const list = frames_.Draft(chain.size);
  Value* end = list;
  const Value* frame = frames_.At(branch.frame);
  const std::vector<Term>& terms = generator->test->condition.terms;
  const TypeId type = at.method->variables[at.slot].type;
  ForEachFact(*world_, generator->test->condition.id, chain, *meter_, [&](AtomId atom) {
    const auto matches = [&](uint32_t i) {
      return world_->ArgumentOf(atom, i) == terms[i].In(frame);
    };
    if (!std::ranges::all_of(generator->known, matches)) return;
    const ObjectId object = world_->ArgumentOf(atom, generator->position);
    if (world_->domain().types.IsA(world_->TypeOf(object), type)) *end++ = object;
  });
  if (end == list) {
    if (Diary* notes = diary()) notes->NoteNoFact(branch.depth, at, *generator, frame);
    if (guided_) guide_.NoteFailure(*generator, frame);
  } else if (end > list + 1) {
    std::reverse(list, end);  // Chains run from the newest fact, so this nearly sorts them.
    if (!std::is_sorted(list, end)) std::sort(list, end);
    end = std::unique(list, end);
  }
  return end - list;
}

bool Search::TryValues(Branch& branch, uint32_t next, uint32_t end) {
  if (next == end) return false;
  const Instruction& at = *branch.at;
  const Variable& variable = at.method->variables[at.slot];
  const bool listed = !at.generators.empty() || tactic_->shuffle_values;
  Value* frame = frames_.DraftFrom(branch.frame, at.frame_size, at.frame_size);
  while (next < end && meter_->Spend()) {
    frame[at.slot] = variable.range ? variable.range->min + static_cast<Value>(next)
                     : listed       ? *frames_.At(next)
                                    : world_->ObjectsOf(variable.type)[next];
    ++next;
    if (!Passes(at.tests, at, branch.depth, frame)) continue;
    if (next < end && !at.once) Offer({branch, next, end, 0, Choice::kValues});
    branch.frame = frames_.Keep(at.frame_size);
    ++branch.at;
    return true;
  }
  return false;
}

}  // namespace wayfarer::htn
