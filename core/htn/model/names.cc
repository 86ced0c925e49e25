#include "core/htn/model/names.h"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace wayfarer::htn {
namespace {

constexpr size_t kLongestQuote = 80;

template <typename Word>
uint64_t Load(std::string_view text, size_t at) {
  Word word = 0;
  std::memcpy(&word, text.data() + at, sizeof word);
  return word;
}

// Lowers the ASCII capitals among eight bytes.
uint64_t LowerCase(uint64_t word) {
  constexpr uint64_t kEach = 0x0101010101010101;
  const uint64_t low = word & (0x7f * kEach);
  const uint64_t capitals = (low + (0x80 - 'A') * kEach) & ~(low + (0x7f - 'Z') * kEach) & ~word;
  return word | ((capitals & (0x80 * kEach)) >> 2);
}

size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const bool same = absl::ascii_tolower(letter) == absl::ascii_tolower(b[j - 1]);
      const size_t best = std::min({diagonal + (same ? 0 : 1), row[j] + 1, row[j - 1] + 1});
      diagonal = row[j];
      row[j] = best;
    }
  }
  return row.back();
}

}  // namespace

Fingerprint Names::Key(std::string_view name) const {
  Fingerprint key = Seed(name.size());
  const auto extend = [&](uint64_t word) {
    key = Extend(Extend(key, letter_case_ == LetterCase::kIgnored ? LowerCase(word) : word), 1);
  };
  // The loads may overlap; between them they cover every byte.
  const size_t size = name.size();
  if (size >= 8) {
    for (size_t at = 0; at + 8 < size; at += 8) extend(Load<uint64_t>(name, at));
    extend(Load<uint64_t>(name, size - 8));
  } else if (size >= 4) {
    extend(Load<uint32_t>(name, 0) << 32 | Load<uint32_t>(name, size - 4));
  } else if (size > 0) {
    extend(Load<uint8_t>(name, 0) << 16 | Load<uint8_t>(name, size / 2) << 8 |
           Load<uint8_t>(name, size - 1));
  }
  return key;
}

uint32_t Names::Add(std::string_view name) {
  if (numbers_.Insert(Key(name), size()) != kNone) return kNone;
  names_.emplace_back(name);
  return size() - 1;
}

void Names::RemoveLast() {
  numbers_.Erase(Key(names_.back()));
  names_.pop_back();
}

std::string Names::Unknown(std::string_view kind, std::string_view name) const {
  return UnknownName(kind, name, names_);
}

std::string UnknownName(std::string_view kind, std::string_view name,
                        const std::vector<std::string>& known) {
  constexpr size_t kMostListed = 8;
  std::string message = absl::StrCat("unknown ", std::string(kind), " ", Quoted(name));
  const std::string* nearest = nullptr;
  size_t least = (name.size() + 1) / 3 + 1;
  for (const std::string& other : known) {
    if (std::max(name.size(), other.size()) > kLongestQuote) continue;
    if (const size_t distance = EditDistance(name, other); distance < least) {
      least = distance;
      nearest = &other;
    }
  }
  if (nearest != nullptr) return absl::StrCat(message, "; did you mean ", Quoted(*nearest), "?");
  if (known.empty()) return message + "; none is declared";
  if (known.size() > kMostListed) return message;
  const auto quote = [](std::string* out, const std::string& other) { *out += Quoted(other); };
  return absl::StrCat(message, "; expected one of ", absl::StrJoin(known, ", ", quote));
}

std::string Shortened(std::string_view text, size_t size) {
  if (text.size() <= size) return std::string(text);
  while (size > 0 && (text[size] & 0xC0) == 0x80) --size;
  return std::string(text.substr(0, size)) + "...";
}

std::string Quoted(std::string_view text) {
  return absl::StrCat("'", absl::Utf8SafeCHexEscape(Shortened(text, kLongestQuote)), "'");
}

}  // namespace wayfarer::htn
