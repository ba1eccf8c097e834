#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "surefoot/recording.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace surefoot;
  const auto recording = parse_recording(std::string(data, data + size));
  if (!recording) return 0;
  if (parse_recording(recording_text(*recording).value()).value() != *recording) std::abort();

  // The level that it names is never opened.
  static const Level level{.player = {.position = Vec3{0, 1, 0}}, .objects = {{.shape = BoxShape{{4, 2, 4}}}}};
  static_cast<void>(replay(*recording, level));
  return 0;
}
