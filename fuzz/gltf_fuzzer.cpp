#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "model_checks.hpp"

namespace {

void set_length(std::string& bytes, std::size_t offset, std::size_t length) {
  const auto word = static_cast<std::uint32_t>(length);
  std::memcpy(&bytes[offset], &word, sizeof word);
}

// Nearly every change to a GLB makes its lengths wrong, and would be rejected before it reached anything deeper.
std::string with_true_lengths(std::string bytes) {
  constexpr std::size_t json_start = 20;
  const std::size_t binary_tag = bytes.find(std::string_view("BIN\0", 4), json_start + 4);
  if (!bytes.starts_with("glTF") || binary_tag == std::string::npos) return bytes;
  set_length(bytes, 8, bytes.size());
  set_length(bytes, 12, binary_tag - 4 - json_start);
  set_length(bytes, binary_tag - 4, bytes.size() - binary_tag - 4);
  return bytes;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes(data, data + size);
  const std::string mended = with_true_lengths(bytes);
  surefoot::fuzz::read_and_check(bytes, surefoot::import::ModelFormat::gltf);
  if (mended != bytes) surefoot::fuzz::read_and_check(mended, surefoot::import::ModelFormat::gltf);
  return 0;
}
