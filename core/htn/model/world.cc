#include "core/htn/model/world.h"

#include <algorithm>
#include <utility>

namespace wayfarer::htn {

World::World(const Domain& domain)
    : domain_(&domain), objects_(domain.letter_case), members_(domain.types.names().size()) {
  symbols_.reserve(domain.symbols.size());
  for (const Symbol& symbol : domain.symbols) {
    symbols_.push_back({Seed(symbols_.size()), symbol.kind == Symbol::kFluent ? kUndefined : 0});
  }
  for (ObjectId object = 0; object < domain.constants.size(); ++object) {
    AddObject(domain.constant_names[object], domain.constants[object].type);
    const Term owner = Term::Constant(object);
    for (const auto& [property, value] : domain.constants[object].properties) {
      Set(Intern(property, {&owner, 1}, nullptr), value);
    }
  }
}

ObjectId World::AddObject(std::string_view name, TypeId type) {
  const ObjectId object = objects_.Add(name);
  if (object == kNone) return kNone;
  object_types_.push_back(type);
  for (TypeId ancestor = 0; ancestor < members_.size(); ++ancestor) {
    if (domain_->types.IsA(type, ancestor)) members_[ancestor].push_back(object);
  }
  return object;
}

bool World::IsA(Value value, TypeId type) const {
  if (type == kNumberType) return IsDefined(value);
  if (type == kIntegerType) {
    return value >= INT32_MIN && value <= INT32_MAX && value == static_cast<int32_t>(value);
  }
  return domain_->types.IsA(TypeOf(static_cast<ObjectId>(value)), type);
}

AtomId World::AddAtom(Fingerprint key, SymbolId symbol, std::span<const Term> terms,
                      const Value* frame) {
  const AtomId atom = atom_count();
  SymbolAtoms& of_symbol = symbols_[symbol];
  atoms_.push_back({key, of_symbol.unset, symbol, static_cast<uint32_t>(arguments_.size()),
                    of_symbol.atoms.first, of_symbol.listed ? kNone : kUnlisted});
  of_symbol.atoms.first = atom;
  ++of_symbol.atoms.size;
  for (const Term& term : terms) {
    arguments_.push_back({static_cast<ObjectId>(term.In(frame)), kNone});
  }
  for (uint32_t bits = of_symbol.indexed; bits != 0; bits &= bits - 1) {
    Link(atom, std::countr_zero(bits));
  }
  return atom;
}

Fingerprint World::ChainKey(SymbolId symbol, uint32_t position, ObjectId object) const {
  return Extend(symbols_[symbol].seed, uint64_t{object} * kMaxArity + position);
}

void World::Link(AtomId atom, uint32_t position) {
  Argument& argument = arguments_[atoms_[atom].arguments + position];
  uint32_t id =
      chain_ids_.Insert(ChainKey(SymbolOf(atom), position, argument.object), chains_.size());
  if (id == kNone) {
    id = chains_.size();
    chains_.push_back({.position = position});
  }
  argument.next = chains_[id].first;
  chains_[id].first = atom;
  ++chains_[id].size;
}

World::Chain World::AtomsWith(SymbolId symbol, uint32_t position, ObjectId object) {
  SymbolAtoms& of_symbol = symbols_[symbol];
  if ((of_symbol.indexed >> position & 1) == 0) {
    of_symbol.indexed |= 1U << position;
    std::vector<AtomId> all;
    for (AtomId atom = of_symbol.atoms.first; atom != kNone; atom = atoms_[atom].next) {
      all.push_back(atom);
    }
    std::for_each(all.rbegin(), all.rend(), [&](AtomId atom) { Link(atom, position); });
  }
  const uint32_t id = chain_ids_.Find(ChainKey(symbol, position, object));
  return id == kNone ? Chain{} : chains_[id];
}

std::span<const AtomId> World::SetAtomsOf(SymbolId symbol) {
  SymbolAtoms& of_symbol = symbols_[symbol];
  if (!std::exchange(of_symbol.listed, true)) {
    for (AtomId atom = of_symbol.atoms.first; atom != kNone; atom = atoms_[atom].next) {
      atoms_[atom].place = kNone;
      Relist(atom);
    }
  }
  return of_symbol.set;
}

void World::Relist(AtomId atom) {
  std::vector<AtomId>& set = symbols_[SymbolOf(atom)].set;
  uint32_t& place = atoms_[atom].place;
  if (IsSet(atom) == (place != kNone)) return;
  if (place == kNone) {
    place = set.size();
    set.push_back(atom);
    return;
  }
  atoms_[set[place] = set.back()].place = place;
  set.pop_back();
  place = kNone;
}

// The newest atom is at the head of every chain that it is in.
void World::RemoveLastAtom() {
  const Atom& atom = atoms_.back();
  SymbolAtoms& of_symbol = symbols_[atom.symbol];
  Set(atom_count() - 1, of_symbol.unset);
  of_symbol.atoms.first = atom.next;
  --of_symbol.atoms.size;
  for (uint32_t bits = of_symbol.indexed; bits != 0; bits &= bits - 1) {
    const uint32_t position = std::countr_zero(bits);
    const Argument& argument = arguments_[atom.arguments + position];
    Chain& chain = chains_[chain_ids_.Find(ChainKey(atom.symbol, position, argument.object))];
    chain.first = argument.next;
    --chain.size;
  }
  atom_ids_.Erase(atom.key);
  arguments_.resize(atom.arguments);
  atoms_.pop_back();
}

void World::ShrinkTo(Extent extent) {
  while (atom_count() > extent.atoms) RemoveLastAtom();
  if (objects_.size() == extent.objects) return;
  while (objects_.size() > extent.objects) objects_.RemoveLast();
  object_types_.resize(extent.objects);
  for (std::vector<ObjectId>& members : members_) {
    while (!members.empty() && members.back() >= extent.objects) members.pop_back();
  }
}

size_t World::bytes() const {
  return atoms_.size() * sizeof(Atom) + arguments_.size() * sizeof(Argument) + atom_ids_.bytes() +
         chains_.size() * sizeof(Chain) + chain_ids_.bytes();
}

}  // namespace wayfarer::htn
