#pragma once

#include <gtest/gtest.h>

#include <string>

#include "tests/harness/running_server.h"

namespace wayfarer::test {

// Runs the CLI against a server of its own, and expects it to succeed or to fail.
class CliFixture : public ::testing::Test {
 protected:
  std::string Out(const Words& arguments) {
    const Finished run = server_.Cli(arguments);
    EXPECT_EQ(run.exit_code, 0) << run.err;
    return run.out;
  }

  std::string Error(const Words& arguments) {
    const Finished run = server_.Cli(arguments);
    EXPECT_NE(run.exit_code, 0) << run.out;
    return run.err;
  }

  ScratchFolder folder_;
  RunningServer server_;
};

}  // namespace wayfarer::test
