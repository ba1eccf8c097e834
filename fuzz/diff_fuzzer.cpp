#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "surefoot/diff.hpp"

namespace {

using namespace surefoot;

/// The input's length chooses them, so that any CSV file is a seed.
DiffOptions options_for(std::size_t size) {
  switch (size % 4) {
    case 1:
      return {.rules = {{.column = "x", .hexadecimal = true, .type = CellType::signed_bits, .bits = 16, .divisor = 16}},
              .repeats = RepeatedTicks::last};
    case 2:
      return {.rules = {{.column = "x", .log_column = "z", .type = CellType::float_bits}}, .from = 1, .to = 2};
    case 3:
      return {.tolerance = 0.5, .shift = -1, .frames_per_tick = 2, .repeats = RepeatedTicks::first};
    default:
      return {};
  }
}

void check(const Result<Comparison>& comparison) {
  if (!comparison) return;
  if (comparison->ticks == 0 || comparison->columns.empty()) std::abort();
  if (comparison_text(*comparison).starts_with("tick ") == comparison->differences.empty()) std::abort();
  // A place in the picture that is not finite would follow a command of a path, or open an attribute.
  const std::string picture = comparison_svg(*comparison);
  for (const char* fault : {"d=\"Mnan", "d=\"M-nan", "d=\"Minf", "=\"nan", "=\"-nan", "=\"inf"}) {
    if (picture.find(fault) != std::string::npos) std::abort();
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const NamedText log{"log", std::string(data, data + size)};
  const NamedText trace{"trace", "tick,x,y,z,facing,events\n0,0,0,0,0,\n1,1,0,2,90,jumped\n2,2,1,4,180,\n3,3,0,6,0,\n"};
  check(compare_texts(trace, log, options_for(size)));
  check(compare_texts(log, trace));
  check(compare_texts(log, log));
  return 0;
}
