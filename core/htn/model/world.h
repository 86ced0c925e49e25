#pragma once

#include <bit>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/htn/model/domain.h"
#include "core/htn/model/fingerprint.h"

namespace wayfarer::htn {

// An atom is a symbol applied to objects, such as BoatAt(LocA) or LocA.cannibalNum. It gets its
// number when it is first given a value, and keeps it when that value is taken back.
using AtomId = uint32_t;

struct Change {
  AtomId atom;
  Value before;
  Value after;
};

// Objects, and the values of atoms. A planner changes a world while it works and leaves the values
// as it found them, so give each thread its own copy. The domain must outlive it.
class World {
 public:
  static constexpr size_t kMaxObjects = 1 << 18;

  // Starts with the domain's constants.
  explicit World(const Domain& domain);

  const Domain& domain() const { return *domain_; }

  // Returns kNone if the name is taken.
  ObjectId AddObject(std::string_view name, TypeId type);
  const Names& objects() const { return objects_; }
  TypeId TypeOf(ObjectId object) const { return object_types_[object]; }
  // In the order they were added.
  std::span<const ObjectId> ObjectsOf(TypeId type) const { return members_[type]; }
  bool IsA(Value value, TypeId type) const;

  // In these four, `terms` are the symbol's arguments and `frame` holds their variables.
  Fingerprint Key(SymbolId symbol, std::span<const Term> terms, const Value* frame) const {
    Fingerprint key = symbols_[symbol].seed;
    for (const Term& term : terms) key = Extend(key, static_cast<ObjectId>(term.In(frame)));
    return key;
  }
  AtomId Find(SymbolId symbol, std::span<const Term> terms, const Value* frame) const {
    return atom_ids_.Find(Key(symbol, terms, frame));
  }
  Value Get(SymbolId symbol, std::span<const Term> terms, const Value* frame) const {
    const AtomId atom = Find(symbol, terms, frame);
    return atom == kNone ? symbols_[symbol].unset : atoms_[atom].value;
  }
  AtomId Intern(SymbolId symbol, std::span<const Term> terms, const Value* frame) {
    const Fingerprint key = Key(symbol, terms, frame);
    const AtomId atom = atom_ids_.Insert(key, atoms_.size());
    return atom != kNone ? atom : AddAtom(key, symbol, terms, frame);
  }

  uint32_t atom_count() const { return atoms_.size(); }
  Value ValueOf(AtomId atom) const { return atoms_[atom].value; }
  SymbolId SymbolOf(AtomId atom) const { return atoms_[atom].symbol; }
  Fingerprint KeyOf(AtomId atom) const { return atoms_[atom].key; }
  ObjectId ArgumentOf(AtomId atom, uint32_t position) const {
    return arguments_[atoms_[atom].arguments + position].object;
  }
  // Whether the atom's value differs from that of an atom never mentioned.
  bool IsSet(AtomId atom) const { return !Same(ValueOf(atom), symbols_[SymbolOf(atom)].unset); }

  void Set(AtomId atom, Value value) {
    atoms_[atom].value = value;
    if (atoms_[atom].place != kUnlisted) Relist(atom);
  }
  // Also logs the change, if it is one.
  void Set(AtomId atom, Value value, std::vector<Change>& log) {
    if (Same(atoms_[atom].value, value)) return;
    log.emplace_back() = {atom, atoms_[atom].value, value};
    Set(atom, value);
  }
  void Undo(std::span<const Change> changes) {
    for (size_t i = changes.size(); i-- > 0;) Set(changes[i].atom, changes[i].before);
  }

  // A chain of atoms, set or not, from the newest to kNone.
  struct Chain {
    AtomId first = kNone;
    uint32_t size = 0;
    uint32_t position = kNone;
  };
  Chain AtomsOf(SymbolId symbol) const { return symbols_[symbol].atoms; }
  // Those with `object` at `position`. The first call for a position builds its index.
  Chain AtomsWith(SymbolId symbol, uint32_t position, ObjectId object);
  AtomId Next(const Chain& chain, AtomId atom) const {
    return chain.position == kNone ? atoms_[atom].next
                                   : arguments_[atoms_[atom].arguments + chain.position].next;
  }

  // The symbol's atoms that are set, in no order. The first call for a symbol begins to list them.
  std::span<const AtomId> SetAtomsOf(SymbolId symbol);

  // Forgets the objects and atoms added since the extent was taken. With Undo, this returns a
  // world to exactly what it was.
  struct Extent {
    uint32_t objects;
    uint32_t atoms;
  };
  Extent extent() const { return {objects_.size(), atom_count()}; }
  void ShrinkTo(Extent extent);

  size_t bytes() const;

 private:
  static constexpr uint32_t kUnlisted = kNone - 1;

  struct Atom {
    Fingerprint key;
    Value value;
    SymbolId symbol;
    uint32_t arguments;
    AtomId next;
    uint32_t place;  // In its symbol's `set`, or kNone; kUnlisted if the symbol has no such list.
  };
  struct Argument {
    ObjectId object;
    AtomId next;
  };
  struct SymbolAtoms {
    Fingerprint seed;
    Value unset;
    Chain atoms;
    uint32_t indexed = 0;  // A bit for each position.
    bool listed = false;
    std::vector<AtomId> set;
  };

  static bool Same(Value a, Value b) {
    return std::bit_cast<uint64_t>(a) == std::bit_cast<uint64_t>(b);
  }

  AtomId AddAtom(Fingerprint key, SymbolId symbol, std::span<const Term> terms, const Value* frame);
  Fingerprint ChainKey(SymbolId symbol, uint32_t position, ObjectId object) const;
  void Link(AtomId atom, uint32_t position);
  void Relist(AtomId atom);
  void RemoveLastAtom();

  const Domain* domain_;
  Names objects_;
  std::vector<TypeId> object_types_;
  std::vector<std::vector<ObjectId>> members_;
  std::vector<SymbolAtoms> symbols_;
  std::vector<Atom> atoms_;
  std::vector<Argument> arguments_;
  FingerprintMap atom_ids_;
  std::vector<Chain> chains_;
  FingerprintMap chain_ids_;
};

}  // namespace wayfarer::htn
