#include "cli/console.hpp"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <system_error>

namespace surefoot::cli {

bool print(std::string_view text) { return std::fwrite(text.data(), 1, text.size(), stdout) == text.size(); }

void tell(std::string_view message) {
  const std::string line = "surefoot: " + std::string(message) + '\n';
  static_cast<void>(std::fwrite(line.data(), 1, line.size(), stderr));
}

Exit refuse(const Error& error) {
  tell(error.message);
  return Exit::refused;
}

int finish(Exit exit) {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    exit = refuse({"cannot write to standard output: " + std::generic_category().message(errno)});
  }
  return static_cast<int>(exit);
}

void exit_now(Exit exit) { std::_Exit(finish(exit)); }

}  // namespace surefoot::cli
