#include "tests/plan_checker/plan_checker.h"

#include <algorithm>
#include <sstream>

#include "tests/plan_checker/interpreter.h"

namespace wayfarer {
namespace checker {
namespace {

struct Line {
  std::vector<std::string> task;  // Its name, then its arguments.
  std::string method;             // Empty for an action.
  std::vector<std::string> children;
};

struct ParsedPlan {
  std::map<std::string, Line> lines;  // By their ids; "root" is one.
  std::vector<std::string> actions;   // Ids.
};

ParsedPlan ParsePlan(const std::string& text) {
  ParsedPlan plan;
  std::istringstream stream(text);
  for (std::string row; std::getline(stream, row);) {
    const Lisp words = Lisp::Parse(row);
    const std::string& id = words.head();
    if (id.empty() || id == "==>" || id == "<==") continue;
    Line& line = plan.lines[id];
    for (size_t i = 1; i < words.items.size(); ++i) {
      if (words[i].word == "->") {
        line.method = words[++i].word;
      } else {
        (id == "root" || !line.method.empty() ? line.children : line.task).push_back(words[i].word);
      }
    }
    if (id != "root" && line.method.empty()) plan.actions.push_back(id);
  }
  return plan;
}

std::vector<const Lisp*> OrderedSubtasks(const Lisp& network) {
  std::vector<const Lisp*> left;
  for (const char* key : {":subtasks", ":tasks", ":ordered-subtasks", ":ordered-tasks"}) {
    for (const Lisp* item : network.After(key).Conjuncts()) left.push_back(item);
  }
  std::vector<const Lisp*> pairs = network.After(":ordering").Conjuncts();
  std::vector<const Lisp*> ordered;
  while (!left.empty()) {
    const auto next = std::ranges::find_if(left, [&](const Lisp* item) {
      return std::ranges::none_of(pairs,
                                  [&](auto* pair) { return (*pair)[2].word == item->head(); });
    });
    const Lisp& item = **next;
    ordered.push_back(item[1].items.empty() ? &item : &item[1]);
    std::erase_if(pairs, [&](const Lisp* pair) { return (*pair)[1].word == item.head(); });
    left.erase(next);
  }
  return ordered;
}

bool Match(const Lisp& pattern, const std::vector<std::string>& task, Bindings& bindings) {
  return std::ranges::equal(pattern.items, task, [&](const Lisp& term, const std::string& word) {
    return (term.word[0] == '?' ? bindings.emplace(term.word, word).first->second : term.word) ==
           word;
  });
}

class Checker {
 public:
  Checker(const std::string& domain, const std::string& problem, const std::string& plan)
      : domain_(std::move(Lisp::Parse(domain).items.at(0))),
        problem_(std::move(Lisp::Parse(problem).items.at(0))),
        plan_(ParsePlan(plan)),
        state_(domain_, problem_) {
    for (const Lisp& section : domain_.items) {
      definitions_[{section.head(), section[1].word}] = &section;
    }
  }

  std::string Check() {
    if (!plan_.lines.contains("root")) return "there is no root";
    if (!Decomposes(problem_.Section(":htn"), plan_.lines["root"], {})) return "the root is wrong";
    size_t performed = 0;
    std::set<std::string> visited = {"root"};
    while (!pending_.empty()) {
      const std::string id = pending_.back();
      pending_.pop_back();
      if (!visited.insert(id).second) return id + " is used twice";
      const Line& line = plan_.lines.at(id);
      if (!line.method.empty()) {
        if (!AppliesMethod(line)) return "the method does not apply at " + id;
      } else if (plan_.actions.at(performed++) != id) {
        return id + " is out of order";
      } else if (!Performs(line)) {
        return "the action is not possible at " + id;
      }
    }
    if (visited.size() != plan_.lines.size()) return "a line is not part of the tree";
    return state_.Holds(problem_.Section(":goal")[1], {}) ? "valid" : "the goal does not hold";
  }

 private:
  bool BindsParameters(const Lisp& definition, const Line& line, Bindings& bindings) const {
    const TypedNames parameters = definition.After(":parameters").TypedNames();
    if (parameters.size() + 1 != line.task.size()) return false;
    for (size_t i = 0; i < parameters.size(); ++i) {
      bindings[parameters[i].first] = line.task[i + 1];
      if (!state_.IsOfType(line.task[i + 1], parameters[i].second)) return false;
    }
    return state_.Holds(definition.After(":precondition"), bindings);
  }

  bool Performs(const Line& line) {
    const Lisp* action = definitions_[{":action", line.task.at(0)}];
    Bindings bindings;
    if (action == nullptr || !BindsParameters(*action, line, bindings)) return false;
    state_.Apply(action->After(":effect"), bindings);
    return true;
  }

  bool AppliesMethod(const Line& line) {
    const Lisp* task = definitions_[{":task", line.task.at(0)}];
    const Lisp* method = definitions_[{":method", line.method}];
    Bindings of_task;
    Bindings of_method;
    return task != nullptr && method != nullptr && BindsParameters(*task, line, of_task) &&
           Match(method->After(":task"), line.task, of_method) &&
           Decomposes(*method, line, of_method);
  }

  bool Decomposes(const Lisp& network, const Line& line, Bindings bindings) {
    const auto matches = [&](const Lisp* subtask, const std::string& child) {
      return plan_.lines.contains(child) && Match(*subtask, plan_.lines[child].task, bindings);
    };
    if (!std::ranges::equal(OrderedSubtasks(network), line.children, matches)) return false;
    const TypedNames variables = network.After(":parameters").TypedNames();
    for (const auto& [name, type] : variables) {
      if (bindings.contains(name) && !state_.IsOfType(bindings[name], type)) return false;
    }
    std::vector<const Lisp*> formulas = network.After(":precondition").Conjuncts();
    for (const Lisp* formula : network.After(":constraints").Conjuncts()) {
      formulas.push_back(formula);
    }
    pending_.insert(pending_.end(), line.children.rbegin(), line.children.rend());
    return state_.Satisfiable(formulas, variables, bindings);
  }

  Lisp domain_;
  Lisp problem_;
  ParsedPlan plan_;
  Interpreter state_;
  std::map<std::pair<std::string, std::string>, const Lisp*> definitions_;
  std::vector<std::string> pending_;  // Ids, the next one last.
};

}  // namespace
}  // namespace checker

std::string CheckHddlPlan(const std::string& domain, const std::string& problem,
                          const std::string& plan) {
  return checker::Checker(domain, problem, plan).Check();
}

}  // namespace wayfarer
