#pragma once

#include <bitset>
#include <string>
#include <string_view>
#include <vector>

#include "core/htn/model/expression.h"
#include "core/htn/model/names.h"

namespace wayfarer::htn {

inline constexpr TypeId kObjectType = 0;  // Above every other type of object.
inline constexpr TypeId kNumberType = kNone - 1;
inline constexpr TypeId kIntegerType = kNone - 2;  // The whole numbers that fit 32 bits.
inline bool IsNumeric(TypeId type) { return type == kNumberType || type == kIntegerType; }

// A hierarchy of types, in which a type may have several parents.
class Types {
 public:
  static constexpr size_t kMax = 1024;

  explicit Types(LetterCase letter_case);

  // Returns the type of that name, which is added if it is new, or kNone past kMax.
  TypeId Declare(std::string_view name);
  // False, and nothing changes, if that would make a type its own ancestor.
  bool AddParent(TypeId type, TypeId parent);

  // Whether every value of `type` is also a value of `ancestor`.
  bool IsA(TypeId type, TypeId ancestor) const {
    if (IsNumeric(type) || IsNumeric(ancestor)) {
      return type == ancestor || (type == kIntegerType && ancestor == kNumberType);
    }
    return descendants_[ancestor][type];
  }
  // Whether some value can be of both types.
  bool Overlap(TypeId a, TypeId b) const;

  const Names& names() const { return names_; }
  std::string NameOf(TypeId type) const;

 private:
  Names names_;
  std::vector<std::bitset<kMax>> descendants_;  // Each type is among its own.
};

}  // namespace wayfarer::htn
