// matrix_cells FOLDER replays a folder of recordings with each set of kernels that this build and this processor have,
// with flush-to-zero off and on. It prints a row for each, in which every column is observed and none is passed in.

#include <hwy/targets.h>

#include <bit>
#include <cstdint>
#include <cstdio>
#include <limits>
#include <set>
#include <string>

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

#include "game/recording/files.hpp"
#include "game/recording/report.hpp"
#include "surefoot/recording.hpp"
#include "surefoot/simd.hpp"

namespace surefoot {
namespace {

#if defined(__x86_64__)
constexpr const char* processor = "x86_64";

void set_flush_to_zero(bool on) {
  constexpr unsigned results_and_operands = 0x8040;
  _mm_setcsr(on ? _mm_getcsr() | results_and_operands : _mm_getcsr() & ~results_and_operands);
}
#elif defined(__aarch64__)
constexpr const char* processor = "aarch64";

void set_flush_to_zero(bool on) {
  constexpr std::uint64_t results_and_operands = 1 << 24;
  std::uint64_t control = 0;
  asm volatile("mrs %0, fpcr" : "=r"(control));
  asm volatile("msr fpcr, %0" : : "r"(on ? control | results_and_operands : control & ~results_and_operands));
}
#else
constexpr const char* processor = "other";

/// The rows will then say that it stayed off.
void set_flush_to_zero(bool /*on*/) {}
#endif

#if defined(__OPTIMIZE__)
constexpr const char* optimised = "yes";
#else
constexpr const char* optimised = "no";
#endif

std::string compiler() {
#if defined(__clang__)
  return "Clang " + std::to_string(__clang_major__) + '.' + std::to_string(__clang_minor__);
#else
  return "GCC " + std::to_string(__GNUC__) + '.' + std::to_string(__GNUC_MINOR__);
#endif
}

/// Tries a result that is subnormal, and an operand that is.
const char* observed_flush_to_zero() {
  const volatile double least_normal = std::numeric_limits<double>::min();
  const volatile double subnormal = std::numeric_limits<double>::denorm_min();
  const bool flushes_results = std::bit_cast<std::uint64_t>(least_normal / 2) == 0;
  const bool flushes_operands = std::bit_cast<std::uint64_t>(subnormal * 1e300) == 0;
  if (flushes_results != flushes_operands) return "partly";
  return flushes_results ? "on" : "off";
}

/// How many ticks were played, if the level's hash and every tick's are as recorded.
Result<std::uint64_t> ticks_matched(const std::filesystem::path& file) {
  const auto recording = load_recording(file);
  if (!recording) return recording.error();
  const auto level = load_recorded_level(*recording);
  if (!level) return level.error();
  const auto verdict = replay(*recording, *level);
  if (!verdict) return verdict.error();
  if (*verdict == Verdict{}) return recording->ticks();
  return Error{file.filename().string() + ": " + recording::summary_of(*recording, *verdict)};
}

bool run_cell(std::span<const std::filesystem::path> files) {
  std::uint64_t ticks = 0;
  std::string faults;
  for (const std::filesystem::path& file : files) {
    if (const auto matched = ticks_matched(file)) {
      ticks += *matched;
    } else {
      faults += (faults.empty() ? "" : " | ") + matched.error().message;
    }
  }
  std::printf("%s\t%s\t%s\t%s\t%s\t%s\t%s\n", compiler().c_str(), optimised, processor, simd_target(),
              observed_flush_to_zero(), std::to_string(ticks).c_str(), faults.empty() ? "same" : faults.c_str());
  return faults.empty();
}

bool run_both_modes(std::span<const std::filesystem::path> files) {
  bool same = true;
  for (const bool flush : {false, true}) {
    set_flush_to_zero(flush);
    same = run_cell(files) && same;
  }
  set_flush_to_zero(false);
  return same;
}

bool run_cells(std::span<const std::filesystem::path> files) {
#if defined(HWY_COMPILE_ONLY_STATIC)
  return run_both_modes(files);
#else
  bool same = true;
  std::set<std::string> used;
  for (std::int64_t left = hwy::SupportedTargets(); left != 0; left &= left - 1) {
    hwy::SetSupportedTargetsForTest(left & -left);
    // A target that the library is not built for falls back on one that it is.
    if (used.insert(simd_target()).second) same = run_both_modes(files) && same;
  }
  return same;
#endif
}

}  // namespace
}  // namespace surefoot

int main(int count, char** arguments) {
  using namespace surefoot;
  const auto files = count == 2 ? recording::find_recordings(arguments[1]) : Error{"usage: matrix_cells FOLDER"};
  if (files) return run_cells(*files) ? 0 : 1;
  static_cast<void>(std::fprintf(stderr, "%s\n", files.error().message.c_str()));
  return 2;
}
