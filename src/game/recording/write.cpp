#include <array>
#include <cinttypes>
#include <cstdio>

#include "game/recording/format.hpp"
#include "io/text.hpp"
#include "surefoot/recording.hpp"

namespace surefoot {
namespace recording {
namespace {

/// In lower case, with leading zeros.
std::string hexadecimal(std::uint64_t number, int digits) {
  std::array<char, 17> text{};
  (void)std::snprintf(text.data(), text.size(), "%0*" PRIx64, digits, number);
  return text.data();
}

std::string header_text(const Recording& recording) {
  std::string text;
  const auto add = [&](std::string_view key, const std::string& value) { text.append(key) += ' ' + value + '\n'; };
  add(signature, std::to_string(recording_format));
  add("level", recording.level);
  if (const auto& at = recording.spawn) {
    add("spawn", io::format_number(at->x) + ',' + io::format_number(at->y) + ',' + io::format_number(at->z));
  }
  if (recording.height) add("height", io::format_number(*recording.height));
  add("level_hash", hexadecimal(recording.level_hash, 16));
  add("simulation", std::to_string(recording.simulation));
  add("ticks", std::to_string(recording.ticks()));
  return text;
}

}  // namespace
}  // namespace recording

Result<std::string> recording_text(const Recording& recording) {
  using namespace recording;
  if (recording.level.empty()) return Error{"the recording's level has no file; save the level, and name it"};
  std::string text = header_text(recording);
  text.append("\n").append(inputs_heading).append("\n").append(inputs_text(recording.inputs));
  text.append("\n").append(hashes_heading).append("\n").append(hash_columns).append("\n");
  for (std::size_t tick = 0; tick < recording.hashes.size(); ++tick) {
    const StateHash& hash = recording.hashes[tick];
    text += std::to_string(tick);
    for (const std::uint32_t part : {hash.player, hash.progress, hash.movers}) text += ',' + hexadecimal(part, 8);
    text += '\n';
  }
  text.append("\n").append(end_heading).append("\n");

  const auto read_back = parse_recording(text);
  if (read_back && read_back->level == recording.level) return text;
  const std::string cause = read_back ? "the level's path is " + io::quote(recording.level) : read_back.error().message;
  return Error{"the recording could not be read back: " + cause};
}

}  // namespace surefoot
