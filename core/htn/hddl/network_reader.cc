#include "core/htn/hddl/network_reader.h"

namespace wayfarer::htn::hddl {
namespace {

// Precedence among the subtasks of one network, which are numbered as they are written.
class Ordering {
 public:
  explicit Ordering(size_t size) : successors_(size), predecessors_(size) {}

  void Add(uint32_t before, uint32_t after) {
    successors_[before].push_back(after);
    ++predecessors_[after];
  }

  // The only order that fits. `items` are the subtasks, for messages.
  std::vector<uint32_t> Sort(Document& document, const std::vector<Form>& items) && {
    std::vector<uint32_t> order;
    for (uint32_t i = 0; i < items.size(); ++i) {
      if (predecessors_[i] == 0) order.push_back(i);
    }
    for (size_t done = 0; done < order.size(); ++done) {
      if (order.size() > done + 1) {
        const Form other = items[order[done + 1]];
        document.Fail(other, "partial order is not supported: nothing orders " +
                                 Quoted(items[order[done]].Text()) + " and " +
                                 Quoted(other.Text()) + "; use :ordered-subtasks or :ordering");
        return {};
      }
      for (const uint32_t after : successors_[order[done]]) {
        if (--predecessors_[after] == 0) order.push_back(after);
      }
    }
    if (order.size() < items.size()) document.Fail(items[0], "the subtasks' ordering is circular");
    return order;
  }

 private:
  std::vector<std::vector<uint32_t>> successors_;
  std::vector<uint32_t> predecessors_;
};

// Reads `(< a b)`, `(a < b)` and their mirror images. `labelled` has the subtask of each label.
void ReadOrdering(Document& document, Form form, const Names& labels,
                  const std::vector<uint32_t>& labelled, Ordering& ordering) {
  const auto subtask = [&](Form label) {
    const uint32_t number = labels.Find(label.word());
    if (number == kNone) document.Fail(label, labels.Unknown("subtask", label.word()));
    return number == kNone ? 0 : labelled[number];
  };
  for (const Form& pair : Conjuncts(form)) {
    Form sign = pair.first();
    Form left = sign.next();
    const Form right = left.next();
    if (left.Is("<") || left.Is(">")) std::swap(sign, left);
    if ((!sign.Is("<") && !sign.Is(">")) || !right || right.next()) {
      return document.Expected(pair, "an ordering such as (< task1 task2)");
    }
    const uint32_t a = subtask(left);
    const uint32_t b = subtask(right);
    if (!document.ok()) return;
    ordering.Add(sign.Is("<") ? a : b, sign.Is("<") ? b : a);
  }
}

}  // namespace

std::vector<std::string> WithNetworkKeywords(std::vector<std::string> keywords) {
  keywords.insert(keywords.end(), {":subtasks", ":tasks", ":ordered-subtasks", ":ordered-tasks",
                                   ":ordering", ":order", ":constraints"});
  return keywords;
}

void ReadNetwork(Scope& scope, const Fields& fields, Method& method) {
  Document& document = scope.document();
  Form list;
  bool ordered = false;
  for (const std::string_view key :
       {":subtasks", ":tasks", ":ordered-subtasks", ":ordered-tasks"}) {
    if (!fields[key]) continue;
    if (list) document.Fail(fields[key], "the subtasks are given twice");
    list = fields[key];
    ordered = key.starts_with(":ordered");
  }

  const std::vector<Form> items = Conjuncts(list);
  if (items.size() > kMaxNetworkTasks) {
    return document.FailPastLimit(list, kMaxNetworkTasks, "subtasks");
  }
  std::vector<Subtask> subtasks;
  Names labels(LetterCase::kIgnored);
  std::vector<uint32_t> labelled;
  Ordering ordering(items.size());
  for (uint32_t i = 0; i < items.size(); ++i) {
    const Form label = items[i].first();
    const bool has_label = label.next().is_list();
    if (has_label) {
      if (labels.Add(label.word()) == kNone) {
        document.Fail(label, "two subtasks are labelled " + Quoted(label.word()));
      }
      if (label.next().next()) document.Expected(items[i], "a subtask such as (label (name ?x))");
      labelled.push_back(i);
    }
    subtasks.push_back(scope.ReadTask(has_label ? label.next() : items[i]));
    if (ordered && i > 0) ordering.Add(i - 1, i);
  }
  ReadOrdering(document, fields[":ordering"], labels, labelled, ordering);
  ReadOrdering(document, fields[":order"], labels, labelled, ordering);
  for (const uint32_t i : std::move(ordering).Sort(document, items)) {
    method.subtasks.push_back(std::move(subtasks[i]));
  }
  scope.ReadConditions(fields[":constraints"], method.preconditions);
}

}  // namespace wayfarer::htn::hddl
