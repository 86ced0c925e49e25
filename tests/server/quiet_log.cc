#include <gtest/gtest.h>

#include "spdlog/spdlog.h"

namespace wayfarer::server {
namespace {

// This also makes the logger before any thread starts, as the server's main() does. ThreadSanitizer
// cannot see the lock under which the system's spdlog would make it later.
class QuietLog final : public testing::Environment {
  void SetUp() override { spdlog::set_level(spdlog::level::warn); }
};

[[maybe_unused]] const auto* const kQuietLog = testing::AddGlobalTestEnvironment(new QuietLog);

}  // namespace
}  // namespace wayfarer::server
