#include "server/runtime/memory_budget.h"

#include <gmock/gmock.h>

#include <thread>

#include "server/runtime/busy.h"

namespace wayfarer::server {
namespace {

TEST(MemoryBudget, NeverLendsMoreThanItHas) {
  const MemoryBudget budget(100);
  {
    std::vector<std::jthread> threads;
    for (const size_t bytes : {30, 45, 60}) {
      threads.emplace_back([&, bytes] {
        for (int i = 0; i < 5000; ++i) {
          MemoryBudget::Claim claim(budget);
          claim.Grow(bytes, "it").IgnoreError();
          ASSERT_LE(budget.used(), 100);
        }
      });
    }
  }
  EXPECT_EQ(budget.used(), 0);
  MemoryBudget::Claim first(budget);
  MemoryBudget::Claim second(budget);
  EXPECT_TRUE(first.Grow(40, "it").ok());
  EXPECT_TRUE(IsBusy(second.Grow(20, "it", 0.5)));
  const absl::Status too_much = second.Grow(101, "it");
  EXPECT_TRUE(absl::IsResourceExhausted(too_much) && !IsBusy(too_much));
  EXPECT_TRUE(second.Grow(60, "it").ok());
}

}  // namespace
}  // namespace wayfarer::server
