#include "bench/page.hpp"

#include <fmt/core.h>

#include <fstream>
#include <thread>

namespace surefoot::bench {
namespace {

constexpr std::string_view first_mark = "<!-- figures -->";
constexpr std::string_view last_mark = "<!-- end of figures -->";

/// It is empty where the system does not say.
std::string processor_field(std::string_view name) {
  std::ifstream file("/proc/cpuinfo");
  for (std::string line; std::getline(file, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with(name) && colon != std::string::npos) return line.substr(colon + 2);
  }
  return "";
}

}  // namespace

Result<std::string> with_figures(const std::string& page, std::string_view figures) {
  const std::size_t begin = page.find(first_mark);
  const std::size_t end = page.find(last_mark, begin);
  if (end == std::string::npos) return Error{fmt::format("needs the line {} and then {}", first_mark, last_mark)};
  return fmt::format("{}\n\n{}\n{}", page.substr(0, begin + first_mark.size()), figures, page.substr(end));
}

std::string describe_machine() {
  const std::string model = processor_field("model name");
  const std::string flags = processor_field("flags");
  const auto has = [&](const char* flag) { return flags.find(flag) != std::string::npos; };
  const char* vectors = has("avx2") ? " with AVX2" : "";
#ifdef __clang__
  const std::string compiler = fmt::format("Clang {}", __clang_major__);
#else
  const std::string compiler = fmt::format("GCC {}", __GNUC__);
#endif
  return fmt::format("{} {}threads of {}{}, built by {}", std::thread::hardware_concurrency(),
                     has("hypervisor") ? "virtual " : "", model.empty() ? "an unnamed processor" : model,
                     has("avx512f") ? " with AVX-512" : vectors, compiler);
}

}  // namespace surefoot::bench
