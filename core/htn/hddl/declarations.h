// The two kinds of list that HDDL declares things with.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/htn/hddl/document.h"
#include "core/htn/model/types.h"

namespace wayfarer::htn::hddl {

struct TypedName {
  Form name;
  Form type;  // Nothing if the list gives none.
};

// Reads `a b - t c - u d`, from `first` on.
std::vector<TypedName> ReadTypedList(Document& document, Form first);

// The declared type that `name` names. No name means `object`.
TypeId ReadType(Document& document, const Types& types, Form name);

// Reports a name that is in the list twice.
void CheckDistinct(Document& document, const std::vector<TypedName>& list);
void FailDeclaredTwice(Document& document, Form name);

// Which of the `known` keywords the word is. Any other is reported, and gives nothing.
std::optional<size_t> ReadKeyword(Document& document, Form word,
                                  const std::vector<std::string>& known);

// A list such as `:parameters (...) :precondition (...)`.
class Fields {
 public:
  // Reads from `first` on, and reports keywords that are repeated or not `known`.
  Fields(Document& document, Form first, const std::vector<std::string>& known);

  // Nothing if the keyword is absent.
  Form operator[](std::string_view keyword) const;

 private:
  std::vector<Form> keywords_;
};

// The elements of `(and ...)`, none for `()` or nothing, and otherwise the form itself.
std::vector<Form> Conjuncts(Form form);

}  // namespace wayfarer::htn::hddl
