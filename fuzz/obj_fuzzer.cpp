#include <cstddef>
#include <cstdint>
#include <string>

#include "model_checks.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  surefoot::fuzz::read_and_check(std::string(data, data + size), surefoot::import::ModelFormat::obj);
  return 0;
}
