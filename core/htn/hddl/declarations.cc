#include "core/htn/hddl/declarations.h"

namespace wayfarer::htn::hddl {
namespace {

void AddConjuncts(Form form, std::vector<Form>& conjuncts) {
  if (form.first().Is("and")) {
    for (Form item = form.first().next(); item; item = item.next()) AddConjuncts(item, conjuncts);
  } else if (form.first() || !form.word().empty()) {
    conjuncts.push_back(form);
  }
}

}  // namespace

std::vector<TypedName> ReadTypedList(Document& document, Form first) {
  std::vector<TypedName> names;
  size_t typed = 0;
  for (Form item = first; item && document.ok(); item = item.next()) {
    if (item.is_list()) {
      document.Expected(item, "a name");
    } else if (!item.Is("-")) {
      names.push_back({item, {}});
    } else {
      item = item.next();
      if (item.first().Is("either")) {
        document.Fail(item, "'either' types are not supported; declare a common parent type");
      }
      if (item.word().empty()) document.Expected(item, "a type after '-'");
      for (; typed < names.size(); ++typed) names[typed].type = item;
    }
  }
  return names;
}

TypeId ReadType(Document& document, const Types& types, Form name) {
  if (!name || !document.ok()) return kObjectType;
  const TypeId type = types.names().Find(name.word());
  if (type != kNone) return type;
  document.Fail(name, types.names().Unknown("type", name.word()));
  return kObjectType;
}

void CheckDistinct(Document& document, const std::vector<TypedName>& list) {
  Names names(LetterCase::kIgnored);
  for (const TypedName& item : list) {
    if (names.Add(item.name.word()) == kNone) return FailDeclaredTwice(document, item.name);
  }
}

void FailDeclaredTwice(Document& document, Form name) {
  document.Fail(name, Quoted(name.word()) + " is declared twice");
}

std::optional<size_t> ReadKeyword(Document& document, Form word,
                                  const std::vector<std::string>& known) {
  for (size_t i = 0; i < known.size(); ++i) {
    if (word.Is(known[i])) return i;
  }
  if (word.Is(":durative-action") || word.Is(":durative-method") || word.Is(":duration")) {
    document.Fail(word, "durative actions are not supported");
  } else if (word.Is(":derived")) {
    document.Fail(word, "derived predicates are not supported");
  } else if (word.word().empty()) {
    document.Expected(word, "a keyword such as " + known[0]);
  } else {
    document.Fail(word, UnknownName("keyword", word.word(), known));
  }
  return std::nullopt;
}

Fields::Fields(Document& document, Form first, const std::vector<std::string>& known) {
  for (Form keyword = first; keyword && document.ok(); keyword = keyword.next().next()) {
    const std::optional<size_t> match = ReadKeyword(document, keyword, known);
    if (!match) return;
    const std::string& name = known[*match];
    if ((*this)[name]) {
      document.Fail(keyword, name + " is given twice");
    } else if (!keyword.next().is_list()) {
      document.Expected(keyword.next(), "a list after " + name);
    } else {
      keywords_.push_back(keyword);
    }
  }
}

Form Fields::operator[](std::string_view keyword) const {
  for (const Form& given : keywords_) {
    if (given.Is(keyword)) return given.next();
  }
  return {};
}

std::vector<Form> Conjuncts(Form form) {
  std::vector<Form> conjuncts;
  AddConjuncts(form, conjuncts);
  return conjuncts;
}

}  // namespace wayfarer::htn::hddl
