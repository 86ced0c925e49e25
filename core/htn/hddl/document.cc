#include "core/htn/hddl/document.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "core/htn/model/expression.h"
#include "core/htn/model/names.h"

namespace wayfarer::htn::hddl {
namespace {

constexpr std::array<bool, 256> kInWord = [] {
  std::array<bool, 256> in_word{};
  for (int c = '!'; c <= '~'; ++c) in_word[c] = c != '(' && c != ')' && c != ';';
  return in_word;
}();

}  // namespace

bool Form::Is(std::string_view keyword) const {
  return std::ranges::equal(word(), keyword,
                            [](char a, char b) { return absl::ascii_tolower(a) == b; });
}

std::string Form::Text() const {
  std::string text;
  AppendTo(text);
  return text;
}

void Form::AppendTo(std::string& text) const {
  text += word();
  if (!is_list()) return;
  text += '(';
  for (Form element = first(); element; element = element.next()) {
    element.AppendTo(text);
    if (element.next()) text += ' ';
  }
  text += ')';
}

size_t Form::CountOnward() const {
  size_t count = 0;
  for (Form element = *this; element; element = element.next()) ++count;
  return count;
}

Document::Document(std::string_view text) : text_(text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text_.starts_with(kByteOrderMark)) text_.remove_prefix(kByteOrderMark.size());
  Parse();
  if (!ok()) nodes_.clear();
}

void Document::Parse() {
  if (text_.size() >= kNone) return FailAt(0, "the text is longer than 4 GiB");
  nodes_.reserve(text_.size() / 6);
  std::vector<uint32_t> open;
  for (uint32_t at = 0; at < text_.size();) {
    const uint32_t start = at++;
    const uint32_t index = nodes_.size();
    const uint8_t c = text_[start];
    if (kInWord[c]) {
      while (at < text_.size() && kInWord[static_cast<uint8_t>(text_[at])]) ++at;
      if (at - start > kLongestName) {
        return FailAt(start, absl::StrCat("the word is longer than ", kLongestName, " bytes"));
      }
      nodes_.push_back({start, at - start, index + 1});
    } else if (c == '(') {
      if (open.size() == kMaxNesting) {
        return FailAt(start, absl::StrCat("lists nest more than ", kMaxNesting, " deep"));
      }
      open.push_back(index);
      nodes_.push_back({start, 0, 0});
    } else if (c == ')') {
      if (open.empty()) return FailAt(start, "this ')' closes nothing");
      nodes_[open.back()].end = index;
      open.pop_back();
    } else if (c == ';') {
      at = std::min(text_.find_first_of("\r\n", at), text_.size());
    } else if (!absl::ascii_isspace(c)) {
      return FailAt(start, "unexpected character; outside comments, HDDL is ASCII text");
    }
  }
  if (!open.empty()) FailAt(nodes_[open.back()].offset, "this '(' is never closed");
}

Form Document::Sections(std::string_view kind) {
  const Form define(this, 0, nodes_.size());
  const Form header = define.first().next();
  const std::string shape = absl::StrCat("(define (", std::string(kind), " NAME) ...)");
  if (!define.first().Is("define")) Expected(define, shape);
  if (!header.first().Is(kind)) Expected(header, shape);
  if (define.next()) Expected(define.next(), "the end of the text");
  return header.next();
}

void Document::Fail(Form place, std::string_view message) {
  // What is missing is reported at the last thing before it.
  const uint32_t index = place || place.index_ == 0 ? place.index_ : place.index_ - 1;
  FailAt(index < nodes_.size() ? nodes_[index].offset : 0, message);
}

void Document::FailPastLimit(Form place, size_t limit, std::string_view things) {
  Fail(place, absl::StrCat("more than ", limit, " ", std::string(things)));
}

void Document::Expected(Form place, std::string_view what) {
  if (!ok()) return;
  Fail(place, absl::StrCat("expected ", std::string(what), ", found ",
                           place ? Quoted(place.Text()) : "nothing"));
}

void Document::FailAt(size_t offset, std::string_view message) {
  if (!ok()) return;
  const std::string_view before = text_.substr(0, offset);
  const size_t line_start = before.rfind('\n') + 1;
  status_ = absl::InvalidArgumentError(absl::StrCat("line ", std::ranges::count(before, '\n') + 1,
                                                    ", column ", offset - line_start + 1, ": ",
                                                    std::string(message)));
}

}  // namespace wayfarer::htn::hddl
