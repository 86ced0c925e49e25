// The means by which targets change their inputs.
#pragma once

#include <cstdint>
#include <random>
#include <string>

namespace wayfarer::fuzz {

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  size_t Below(size_t bound) { return engine_() % bound; }
  bool OneIn(size_t bound) { return Below(bound) == 0; }
  template <typename Items>
  const auto& OneOf(const Items& items) {
    return items[Below(std::size(items))];
  }

 private:
  std::minstd_rand engine_;
};

// A number at the edge of a type or of one of the product's limits, or just beside one.
double AwkwardNumber(Dice& dice);

// Changes bytes as libFuzzer does, or else a word, a number, a line or a stretch in brackets. Those
// keep the text well formed, and so get past the first stage of a parser.
void MutateText(std::string& text, Dice& dice);

}  // namespace wayfarer::fuzz
