// Runs the `console` blocks of the README and the manual, each page against a server of its own.
// A line that begins with "$ " is a command, and the lines after it are what it prints. White space
// does not count, and "..." on its own stands for anything.

#include <gmock/gmock.h>

#include <fstream>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "tests/harness/running_server.h"

namespace wayfarer::test {
namespace {

struct Example {
  std::string command;
  std::string output;
};

std::vector<Example> ExamplesIn(const std::filesystem::path& page) {
  std::vector<Example> examples;
  std::ifstream in(page);
  bool in_block = false;
  for (std::string line; std::getline(in, line);) {
    if (line.starts_with("```")) {
      in_block = line == "```console";
    } else if (in_block && line.starts_with("$ ")) {
      examples.push_back({line.substr(2)});
    } else if (in_block && !examples.empty()) {
      Example& last = examples.back();
      const bool unfinished =
          last.command.ends_with('\\') || std::ranges::count(last.command, '\'') % 2 == 1;
      (unfinished ? last.command : last.output) += "\n" + line;
    }
  }
  return examples;
}

bool Fits(std::string printed, const std::string& expected) {
  std::erase_if(printed, absl::ascii_isspace);
  size_t at = 0;
  bool anywhere = false;
  for (const absl::string_view word :
       absl::StrSplit(expected, absl::ByAnyChar(" \t\n"), absl::SkipEmpty())) {
    if (word == "...") {
      anywhere = true;
      continue;
    }
    const size_t found = absl::string_view(printed).find(word, at);
    if (found == std::string::npos || (found != at && !anywhere)) return false;
    at = found + word.size();
    anywhere = false;
  }
  return anywhere || at == printed.size();
}

std::vector<std::string> Pages() {
  std::vector<std::string> pages = {"README.md"};
  for (const auto& file : std::filesystem::directory_iterator("docs")) {
    if (file.path().extension() == ".md" && !ExamplesIn(file).empty()) pages.push_back(file.path());
  }
  return pages;
}

class Docs : public ::testing::TestWithParam<std::string> {};

TEST_P(Docs, ExamplesPrintWhatThePageShows) {
  const std::vector<Example> examples = ExamplesIn(GetParam());
  ASSERT_FALSE(examples.empty());
  const auto uses_grpcurl = [](const Example& example) {
    return absl::StrContains(example.command, "grpcurl");
  };
  if (std::ranges::any_of(examples, uses_grpcurl) && !IsInstalled("grpcurl")) {
    GTEST_SKIP() << "grpcurl is not installed";
  }

  const RunningServer server;
  const ScratchFolder folder;
  std::filesystem::create_directory_symlink(std::filesystem::absolute("clients"),
                                            folder.PathOf("clients"));
  std::filesystem::create_directory_symlink(Program(".."), folder.PathOf("build"));
  for (const Example& example : examples) {
    const std::string command =
        absl::StrReplaceAll(example.command, {{"127.0.0.1:50051", server.address()}});
    const Finished run =
        RunToEnd({"bash", "-c", "cd \"$0\" && PATH=$PWD/build/bin:$PATH && exec 2>&1\n" + command,
                  folder.PathOf("")},
                 {"WAYFARER_SERVER=" + server.address()});
    EXPECT_TRUE(Fits(run.out, example.output)) << example.command << "\nprinted:\n" << run.out;
  }
}

INSTANTIATE_TEST_SUITE_P(EachPage, Docs, testing::ValuesIn(Pages()));

}  // namespace
}  // namespace wayfarer::test
