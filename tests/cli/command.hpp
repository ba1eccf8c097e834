#pragma once

#include <gtest/gtest.h>
#include <sys/wait.h>

#include <cstdlib>
#include <string>

#include "io/file.hpp"
#include "io/temporary_folder.hpp"

namespace surefoot {

struct Outcome {
  int status = 0;
  std::string output;
  std::string messages;
};

inline std::size_t occurrences(const std::string& text, const std::string& words) {
  std::size_t count = 0;
  for (std::size_t at = text.find(words); at != std::string::npos; at = text.find(words, at + 1)) ++count;
  return count;
}

inline testing::AssertionResult holds(const std::string& text, const std::string& words) {
  if (occurrences(text, words) > 0) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "there is no \"" << words << "\" in:\n" << text;
}

/// Runs the real program, from a folder of its own.
class CommandTest : public testing::Test {
 protected:
  [[nodiscard]] std::string read(const std::string& name) const {
    return io::read_file(folder.path() / name, 1 << 26).value();
  }

  [[nodiscard]] Outcome run(const std::string& arguments) const {
    const std::string line = "cd '" + folder.path().string() + "' && '" COMMAND "' >output 2>messages " + arguments;
    const int status = std::system(line.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("output"), read("messages")};
  }

  [[nodiscard]] std::string output_of(const std::string& arguments) const {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 0) << arguments << '\n' << outcome.messages;
    return outcome.output;
  }

  void expect_refused(const std::string& arguments, const std::string& words) const {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_EQ(outcome.output, "") << arguments;
    EXPECT_TRUE(holds(outcome.messages, words)) << arguments;
  }

  TemporaryFolder folder;
};

}  // namespace surefoot
