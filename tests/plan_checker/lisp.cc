#include "tests/plan_checker/lisp.h"

#include <cctype>

namespace wayfarer::checker {

Lisp Lisp::Parse(const std::string& text) {
  std::vector<Lisp> open(1);
  std::string word;
  bool in_comment = false;
  for (const unsigned char c : text + "\n") {
    in_comment = c == ';' || (in_comment && c != '\n');
    if (!in_comment && c != '(' && c != ')' && std::isspace(c) == 0) {
      word += static_cast<char>(std::tolower(c));
      continue;
    }
    if (!word.empty()) open.back().items.push_back({word, {}});
    word.clear();
    if (c == '(' && !in_comment) open.emplace_back();
    if (c == ')' && !in_comment) {
      open[open.size() - 2].items.push_back(std::move(open.back()));
      open.pop_back();
    }
  }
  return std::move(open[0]);
}

const Lisp& Lisp::operator[](size_t index) const {
  static const Lisp kEmpty;
  return index < items.size() ? items[index] : kEmpty;
}

const Lisp& Lisp::After(const std::string& keyword) const {
  size_t i = 0;
  while (i < items.size() && items[i].word != keyword) ++i;
  return (*this)[i + 1];
}

const Lisp& Lisp::Section(const std::string& keyword) const {
  size_t i = 0;
  while (i < items.size() && items[i].head() != keyword) ++i;
  return (*this)[i];
}

std::vector<const Lisp*> Lisp::Conjuncts() const {
  if (!items.empty() && head() != "and") return {this};
  std::vector<const Lisp*> all;
  for (size_t i = 1; i < items.size(); ++i) {
    for (const Lisp* inner : items[i].Conjuncts()) all.push_back(inner);
  }
  return all;
}

std::vector<std::pair<std::string, std::string>> Lisp::TypedNames(size_t from) const {
  std::vector<std::pair<std::string, std::string>> names;
  size_t typed = 0;
  for (size_t i = from; i < items.size(); ++i) {
    if (items[i].word != "-") {
      names.emplace_back(items[i].word, "object");
      continue;
    }
    for (++i; typed < names.size(); ++typed) names[typed].second = items[i].word;
  }
  return names;
}

}  // namespace wayfarer::checker
