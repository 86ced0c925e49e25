#include "core/htn/model/fingerprint.h"

#include <map>
#include <random>

#include "core/htn/model/names.h"
#include "gtest/gtest.h"

namespace wayfarer::htn {
namespace {

TEST(FingerprintMap, AgreesWithAPlainMap) {
  std::mt19937 random(1);
  FingerprintMap map;
  std::map<Fingerprint, uint32_t> model;
  for (uint32_t i = 0; i < 50'000; ++i) {
    // Few distinct low bits, so that probe sequences overlap and wrap around.
    const Fingerprint key = (random() % 40 << 32) + random() % 16 - 8;
    const auto known = model.find(key);
    ASSERT_EQ(map.Find(key), known == model.end() ? kNone : known->second);
    if (known == model.end()) {
      ASSERT_EQ(map.Insert(key, i), kNone);
      model[key] = i;
    } else {
      map.Erase(key);
      model.erase(known);
    }
  }
}

TEST(Names, AreShortenedBetweenCharacters) {
  EXPECT_EQ(Shortened("船在岸", 7), "船在...");
  EXPECT_EQ(Shortened("船在岸", 9), "船在岸");
}

TEST(Names, DifferByAnyOneLetter) {
  Names names;
  for (size_t size = 0; size < 40; ++size) {
    EXPECT_NE(names.Add(std::string(size, 'a')), kNone);
    for (size_t at = 0; at < size; ++at) {
      std::string name(size, 'a');
      name[at] = 'A';
      EXPECT_NE(names.Add(name), kNone) << name;
    }
  }
}

TEST(Names, IgnoreTheCaseOfLettersOnly) {
  Names names(LetterCase::kIgnored);
  for (int c = 0; c < 256; ++c) {
    const bool is_lower = c >= 'a' && c <= 'z';
    EXPECT_EQ(names.Add(std::string(11, static_cast<char>(c))) == kNone, is_lower) << c;
  }
}

}  // namespace
}  // namespace wayfarer::htn
