#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/htn/model/fingerprint.h"

namespace wayfarer::htn {

enum class LetterCase : uint8_t { kSignificant, kIgnored };

// Names are repeated in every plan, so the front ends refuse longer ones.
inline constexpr size_t kLongestName = 200;

// Numbers names in the order they are added, and keeps their first spelling.
class Names {
 public:
  explicit Names(LetterCase letter_case = LetterCase::kSignificant) : letter_case_(letter_case) {}

  // Returns the name's number, or kNone if it is already there.
  uint32_t Add(std::string_view name);
  // kNone if the name is absent.
  uint32_t Find(std::string_view name) const { return numbers_.Find(Key(name)); }
  void RemoveLast();

  const std::string& operator[](uint32_t number) const { return names_[number]; }
  uint32_t size() const { return names_.size(); }
  const std::vector<std::string>& all() const { return names_; }

  // For example "unknown task 'Lod'; did you mean 'Load'?", where `kind` is "task".
  std::string Unknown(std::string_view kind, std::string_view name) const;

 private:
  Fingerprint Key(std::string_view name) const;

  LetterCase letter_case_;
  std::vector<std::string> names_;
  FingerprintMap numbers_;
};

// As Names::Unknown, among the given names.
std::string UnknownName(std::string_view kind, std::string_view name,
                        const std::vector<std::string>& known);

// At most `size` bytes of the text, in whole UTF-8 characters, and "..." if it is longer.
std::string Shortened(std::string_view text, size_t size);

// A user's text in quotes, shortened and with control characters escaped, for a message.
std::string Quoted(std::string_view text);

}  // namespace wayfarer::htn
