#include "tests/fuzz/mutation.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t most_bytes);

namespace wayfarer::fuzz {
namespace {

struct Stretch {
  size_t start = 0;
  size_t size = 0;
};

// These find a stretch at or soon after a place. It may be empty.
Stretch WordAt(const std::string& text, size_t at) {
  const auto in_word = [](char c) {
    return absl::ascii_isalnum(c) || std::string_view("_-.?").find(c) != std::string::npos;
  };
  while (at < text.size() && !in_word(text[at])) ++at;
  while (at > 0 && in_word(text[at - 1])) --at;
  size_t end = at;
  while (end < text.size() && in_word(text[end])) ++end;
  return {at, end - at};
}

Stretch NumberAt(const std::string& text, size_t at) {
  const size_t start = std::min(text.find_first_of("0123456789", at), text.size());
  return {start, std::min(text.find_first_not_of("0123456789.e+", start), text.size()) - start};
}

Stretch LineAt(const std::string& text, size_t at) {
  const size_t start = std::min(text.find('\n', at), text.size());
  return {start, std::min(text.find('\n', start + 1), text.size()) - start};
}

Stretch BracketsAt(const std::string& text, size_t at) {
  const size_t start = std::min(text.find_first_of("([{", at), text.size());
  int depth = 0;
  for (size_t i = start; i < text.size(); ++i) {
    depth += text[i] == '(' || text[i] == '[' || text[i] == '{';
    depth -= text[i] == ')' || text[i] == ']' || text[i] == '}';
    if (depth == 0) return {start, i + 1 - start};
  }
  return {start, 0};
}

}  // namespace

double AwkwardNumber(Dice& dice) {
  constexpr double kEdges[] = {
      0,     1e-300, 1e-9,  0.01,    0.5,          1,        2,      32,
      64,    100,    128,   256,     1024,         4096,     8192,   1e4,
      65536, 1e6,    1e9,   0x1p31,  0x1p32,       1e12,     0x1p53, 0x1p63,
      1e38,  1e154,  1e308, DBL_MAX, DBL_TRUE_MIN, INFINITY, NAN};
  const double edge = dice.OneIn(4) ? -dice.OneOf(kEdges) : dice.OneOf(kEdges);
  const double beside[] = {edge, edge, edge, edge - 1, edge + 1, std::nextafter(edge, 0)};
  return dice.OneOf(beside);
}

void MutateText(std::string& text, Dice& dice) {
  if (text.empty() || dice.OneIn(3)) {
    constexpr size_t kMostGrowth = 32;
    const size_t size = text.size();
    text.resize(size + kMostGrowth);
    return text.resize(
        LLVMFuzzerMutate(reinterpret_cast<uint8_t*>(text.data()), size, text.size()));
  }
  if (dice.OneIn(4)) {
    const Stretch old = NumberAt(text, dice.Below(text.size()));
    const double number = dice.OneIn(2) ? AwkwardNumber(dice) : dice.Below(10);
    text.replace(old.start, old.size, absl::StrFormat("%.17g", number));
    return;
  }
  constexpr Stretch (*kFinders[])(const std::string&, size_t) = {WordAt, LineAt, BracketsAt};
  const auto find = dice.OneOf(kFinders);
  const Stretch to = find(text, dice.Below(text.size()));
  const Stretch from = find(text, dice.Below(text.size()));
  const size_t replaced = dice.OneIn(2) ? to.size : 0;
  text.replace(to.start, replaced, dice.OneIn(4) ? "" : text.substr(from.start, from.size));
}

}  // namespace wayfarer::fuzz
