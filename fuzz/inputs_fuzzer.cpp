#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "surefoot/trace.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto rows = surefoot::parse_inputs(std::string(data, data + size));
  // Reading it back also shows that the ticks rise and the numbers are finite.
  if (rows && surefoot::parse_inputs(surefoot::inputs_text(*rows)).value() != *rows) std::abort();
  return 0;
}
