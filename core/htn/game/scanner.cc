#include "core/htn/game/scanner.h"

#include <algorithm>
#include <charconv>

#include "absl/strings/str_cat.h"
#include "core/htn/model/names.h"

namespace wayfarer::htn::game {
namespace {

size_t IdentifierLength(std::string_view text) {
  if (text.empty() || absl::ascii_isdigit(text[0])) return 0;
  const auto continues = [](uint8_t c) { return absl::ascii_isalnum(c) || c == '_' || c >= 0x80; };
  return std::ranges::find_if_not(text, continues) - text.begin();
}

}  // namespace

bool IsIdentifier(std::string_view text) {
  return !text.empty() && IdentifierLength(text) == text.size();
}

bool IsPath(std::string_view text) {
  for (size_t dot = text.find('.'); dot != std::string_view::npos; dot = text.find('.')) {
    if (!IsIdentifier(text.substr(0, dot))) return false;
    text.remove_prefix(dot + 1);
  }
  return IsIdentifier(text);
}

void Scanner::Advance(size_t count) {
  at_ += count;
  while (at_ < text_.size() && absl::ascii_isspace(text_[at_])) ++at_;
}

bool Scanner::Accept(std::string_view symbol) {
  if (!Sees(symbol)) return false;
  Advance(symbol.size());
  return true;
}

bool Scanner::AcceptWord(std::string_view word) {
  return Sees(word) && IdentifierLength(text_.substr(at_)) == word.size() && Accept(word);
}

std::optional<double> Scanner::AcceptNumber() {
  const std::string_view rest = text_.substr(at_);
  if (rest.empty() || (!absl::ascii_isdigit(rest[0]) && rest[0] != '.')) return std::nullopt;
  double number = 0;
  const auto [end, error] = std::from_chars(rest.begin(), rest.end(), number);
  if (error == std::errc::invalid_argument) return std::nullopt;
  Advance(end - rest.begin());
  if (error != std::errc()) Fail(rest.begin() - text_.begin(), "the number is out of range");
  return number;
}

void Scanner::Expect(std::string_view symbol) {
  if (!Accept(symbol)) Expected(Quoted(symbol));
}

std::string_view Scanner::ExpectIdentifier(std::string_view what) {
  const std::string_view identifier = text_.substr(at_, IdentifierLength(text_.substr(at_)));
  Advance(identifier.size());
  if (identifier.empty()) Expected(what);
  return identifier;
}

void Scanner::ExpectEnd() {
  if (Sees("=")) Fail(at_, "'=' assigns; write '==' to compare");
  if (at_ < text_.size()) Expected("the end");
}

void Scanner::Expected(std::string_view what) {
  Fail(at_, absl::StrCat("expected ", std::string(what), ", found ",
                         at_ < text_.size() ? Quoted(text_.substr(at_)) : "the end"));
}

void Scanner::Fail(size_t position, std::string_view message) {
  if (!ok()) return;
  status_ = absl::InvalidArgumentError(
      absl::StrCat(Quoted(text_), ", column ", position + 1, ": ", std::string(message)));
  at_ = text_.size();
}

}  // namespace wayfarer::htn::game
