#include "core/htn/hddl/declarations.h"

#include <algorithm>

namespace wayfarer::htn::hddl {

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

void RejectKeyword(Document& document, Form word, const std::vector<std::string>& known) {
  if (!document.ok()) return;
  if (word.Is(":durative-action") || word.Is(":durative-method") || word.Is(":duration")) {
    document.Fail(word, "durative actions are not supported");
  } else if (word.Is(":derived")) {
    document.Fail(word, "derived predicates are not supported");
  } else if (word.word().empty()) {
    document.Expected(word, "a keyword such as " + known[0]);
  } else {
    document.Fail(word, UnknownName("keyword", word.word(), known));
  }
}

Fields::Fields(Document& document, Form first, const std::vector<std::string>& known) {
  for (Form keyword = first; keyword && document.ok(); keyword = keyword.next().next()) {
    const auto match = std::ranges::find_if(known, [&](auto& word) { return keyword.Is(word); });
    if (match == known.end()) {
      RejectKeyword(document, keyword, known);
    } else if ((*this)[*match]) {
      document.Fail(keyword, *match + " is given twice");
    } else if (!keyword.next().is_list()) {
      document.Expected(keyword.next(), "a list after " + *match);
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
  if (!form || (form.is_list() && !form.first())) return {};
  if (!form.first().Is("and")) return {form};
  std::vector<Form> all;
  for (Form item = form.first().next(); item; item = item.next()) {
    const std::vector<Form> inner = Conjuncts(item);
    all.insert(all.end(), inner.begin(), inner.end());
  }
  return all;
}

}  // namespace wayfarer::htn::hddl
