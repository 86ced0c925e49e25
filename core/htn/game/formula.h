#pragma once

#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/htn/game/scanner.h"
#include "core/htn/model/world.h"

namespace wayfarer::htn::game {

// Reads and type-checks one formula. Call one of the Read functions, once.
class Formula {
 public:
  // The formula may name the world's objects and the variables. All must outlive it.
  Formula(std::string_view text, const World& world, const std::vector<Variable>& variables)
      : text_(text),
        scanner_(text),
        world_(world),
        domain_(world.domain()),
        variables_(variables) {}

  absl::StatusOr<Condition> ReadCondition();
  absl::StatusOr<Condition> ReadCost();
  // `Relation(a, b)` for kRemove and kAdd; `a.property += 1` and the like for kAssign.
  absl::StatusOr<Effect> ReadEffect(Effect::Kind kind);
  // `variable = value`, as a test of equality with the variable on the left.
  absl::StatusOr<Condition> ReadBinding();
  // An argument such as `n - 1` becomes a new variable of the method, and a binding of it. The
  // formula's variables must be the method's.
  absl::StatusOr<Subtask> ReadSubtask(Method& method);

 private:
  static constexpr TypeId kTruthType = kNone;

  struct Typed {
    Expression expression;
    TypeId type = kNumberType;
    size_t start = 0;
    std::string_view text;
    int depth = 1;
  };

  // From the loosest operator to the tightest.
  Typed ParseExpression();
  Typed ParseJunction(Op op);
  Typed ParseNegation();
  Typed ParseComparison();
  Typed ParseSum();
  Typed ParseProduct();
  Typed ParseSigned();
  Typed ParsePrimary();
  Typed ParseName(size_t start, std::string_view name);
  Typed ParseProperty(const Typed& object);
  Typed ParseCall(size_t start, std::string_view name);
  std::vector<Typed> ParseArguments();

  Typed MakeProperty(const Typed& object, std::string_view name, size_t position);
  Typed MakeMapQuery(Op op, size_t start, const std::vector<Typed>& places);
  Typed Make(Op op, TypeId type, size_t start, std::vector<Typed> operands);
  Typed MakeBinary(Op op, TypeId type, Typed left, Typed right);
  Typed MakeUnary(Op op, TypeId type, size_t start, Typed operand);
  void CheckNesting(size_t start, int depth);
  void Require(const Typed& operand, TypeId type);
  void RequireComparable(const Typed& a, const Typed& b);
  bool CheckArguments(size_t start, std::string_view name, const std::vector<Typed>& arguments,
                      const std::vector<TypeId>& parameters);
  std::string KindOf(TypeId type) const;

  template <typename T>
  absl::StatusOr<T> Finish(T result) {
    scanner_.ExpectEnd();
    if (!scanner_.ok()) return scanner_.status();
    return result;
  }

  std::string_view text_;
  Scanner scanner_;
  const World& world_;
  const Domain& domain_;
  const std::vector<Variable>& variables_;
  int nesting_ = 0;
};

}  // namespace wayfarer::htn::game
