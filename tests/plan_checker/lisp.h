#pragma once

#include <string>
#include <vector>

namespace wayfarer::checker {

// A word in lower case, or a list.
struct Lisp {
  // Everything in the text, as one list.
  static Lisp Parse(const std::string& text);

  // The first element's word.
  const std::string& head() const { return (*this)[0].word; }
  // An empty list if there is no such element.
  const Lisp& operator[](size_t index) const;
  // The element after a keyword, and the list that starts with one. Empty lists if absent.
  const Lisp& After(const std::string& keyword) const;
  const Lisp& Section(const std::string& keyword) const;

  std::vector<const Lisp*> Conjuncts() const;
  // The names and types of `a b - t c`, from the given element on.
  std::vector<std::pair<std::string, std::string>> TypedNames(size_t from = 0) const;

  std::string word;
  std::vector<Lisp> items;
};

}  // namespace wayfarer::checker
