#include "viewer/gameplay/input_track.hpp"

#include <string>
#include <utility>

#include "io/text.hpp"

namespace surefoot::viewer {

InputTrack input_track_of(const Recording& recording) {
  return {recording.inputs, recording.ticks(), recording.hashes};
}

bool is_recording(const std::filesystem::path& file) {
  return io::lower_case(file.extension().string()) == ".recording";
}

Result<InputTrack> load_input_track(const std::filesystem::path& file, const FileSourcePtr& files) {
  auto inputs = load_inputs(file, files);
  if (!inputs) return inputs.error();
  if (inputs->empty()) return Error{file.string() + ": has no rows, so there is nothing to play"};
  const std::uint64_t last_tick = inputs->back().tick;
  if (last_tick > max_recorded_ticks) {
    return Error{file.string() + ": ends at tick " + std::to_string(last_tick) + ", but a replay has at most " +
                 std::to_string(max_recorded_ticks)};
  }
  return InputTrack{std::move(*inputs), last_tick, {}};
}

}  // namespace surefoot::viewer
