#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "tests/plan_checker/lisp.h"

namespace wayfarer::checker {

using Bindings = std::map<std::string, std::string>;
using TypedNames = std::vector<std::pair<std::string, std::string>>;

// The state of an HDDL problem, and the meaning of formulas and effects in it.
class Interpreter {
 public:
  Interpreter(const Lisp& domain, const Lisp& problem);

  bool IsOfType(const std::string& object, const std::string& type) const;
  bool Holds(const Lisp& formula, const Bindings& bindings) const;
  void Apply(const Lisp& effect, const Bindings& bindings);

  // Whether some values of the variables that are not bound yet satisfy all the formulas.
  bool Satisfiable(const std::vector<const Lisp*>& formulas, const TypedNames& variables,
                   Bindings bindings) const;

 private:
  struct Changes {
    std::vector<std::string> removed, added;
    std::map<std::string, double> assigned;
  };

  bool IsSubtype(const std::string& type, const std::string& ancestor) const;
  double Number(const Lisp& expression, const Bindings& bindings) const;
  void ForEach(const TypedNames& variables, size_t from, Bindings bindings,
               const std::function<void(const Bindings&)>& visit) const;
  void Collect(const Lisp& effect, const Bindings& bindings, Changes& changes) const;

  std::multimap<std::string, std::string> parents_;
  std::map<std::string, std::string> objects_;
  std::set<std::string> facts_;
  std::map<std::string, double> fluents_;
};

}  // namespace wayfarer::checker
