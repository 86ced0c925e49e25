#include "core/htn/model/types.h"

namespace wayfarer::htn {

Types::Types(LetterCase letter_case) : names_(letter_case) { Declare("object"); }

TypeId Types::Declare(std::string_view name) {
  if (const TypeId known = names_.Find(name); known != kNone) return known;
  if (names_.size() == kMax) return kNone;
  const TypeId type = names_.Add(name);
  descendants_.emplace_back().set(type);
  descendants_[kObjectType].set(type);
  return type;
}

bool Types::AddParent(TypeId type, TypeId parent) {
  if (IsA(parent, type)) return false;
  if (IsA(type, parent)) return true;
  for (auto& descendants : descendants_) {
    if (descendants[parent]) descendants |= descendants_[type];
  }
  return true;
}

bool Types::Overlap(TypeId a, TypeId b) const {
  if (IsNumeric(a) || IsNumeric(b)) return IsNumeric(a) && IsNumeric(b);
  return a == b || (descendants_[a] & descendants_[b]).any();
}

std::string Types::NameOf(TypeId type) const {
  if (IsNumeric(type)) return type == kNumberType ? "number" : "int32";
  return names_[type];
}

}  // namespace wayfarer::htn
