#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"

namespace wayfarer::htn::game {

// Letters, digits and underscores, not starting with a digit. Any non-ASCII character is a letter.
bool IsIdentifier(std::string_view text);
// Identifiers joined by dots.
bool IsPath(std::string_view text);
// Without white space at its ends.
inline std::string_view Trimmed(std::string_view text) {
  const auto trimmed = absl::StripAsciiWhitespace({text.data(), text.size()});
  return {trimmed.data(), trimmed.size()};
}

// Reads the tokens of one formula and keeps its first mistake, after which it finds no more tokens.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) { Advance(0); }

  // Each of these consumes the token if it is next.
  bool Accept(std::string_view symbol);
  bool AcceptWord(std::string_view word);
  std::optional<double> AcceptNumber();

  // These report a mistake if the token is not next.
  void Expect(std::string_view symbol);
  std::string_view ExpectIdentifier(std::string_view what);
  void ExpectEnd();

  bool Sees(std::string_view symbol) const { return text_.substr(at_).starts_with(symbol); }
  size_t position() const { return at_; }
  std::string_view TextSince(size_t start) const {
    return Trimmed(text_.substr(start, at_ - start));
  }

  void Fail(size_t position, std::string_view message);
  bool ok() const { return status_.ok(); }
  const absl::Status& status() const { return status_; }

 private:
  void Advance(size_t count);
  void Expected(std::string_view what);

  std::string_view text_;
  size_t at_ = 0;
  absl::Status status_;
};

}  // namespace wayfarer::htn::game
