#include "editor/model/failing_disk.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <optional>

namespace surefoot::editor {
namespace {

std::optional<Stage> failing_stage;
std::filesystem::path failing_folder;
std::atomic<int> doomed_descriptor = -1;

int fail_with(int cause) {
  errno = cause;
  return -1;
}

}  // namespace

FailingDisk::FailingDisk(Stage stage, const std::filesystem::path& folder) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
  failing_stage = stage;
  failing_folder = folder;
  ::getrlimit(RLIMIT_NOFILE, &files_);
  ::getrlimit(RLIMIT_FSIZE, &bytes_);
  const rlimit no_files{0, files_.rlim_max};
  const rlimit few_bytes{100, bytes_.rlim_max};
  if (stage == Stage::opening) ::setrlimit(RLIMIT_NOFILE, &no_files);
  if (stage == Stage::writing) ::setrlimit(RLIMIT_FSIZE, &few_bytes);
}

FailingDisk::~FailingDisk() {
  ::setrlimit(RLIMIT_NOFILE, &files_);
  ::setrlimit(RLIMIT_FSIZE, &bytes_);
  std::signal(SIGXFSZ, handler_);
  failing_stage.reset();
}

// These two replace the C library's functions in this program. The first syncs nothing, which keeps the tests quick.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

extern "C" int fsync(int descriptor) {
  if (failing_stage == Stage::syncing) return fail_with(ENOSPC);
  if (failing_stage == Stage::crashing) std::_Exit(9);
  if (failing_stage == Stage::closing) doomed_descriptor = descriptor;
  if (failing_stage != Stage::renaming) return 0;
  for (const auto& entry : std::filesystem::directory_iterator(failing_folder)) {
    if (entry.path().extension() == ".tmp") std::filesystem::remove(entry);
  }
  return 0;
}

extern "C" int fclose(std::FILE* stream) {
  static const auto real = reinterpret_cast<int (*)(std::FILE*)>(::dlsym(RTLD_NEXT, "fclose"));
  const bool is_doomed = doomed_descriptor >= 0 && doomed_descriptor.exchange(-1) == ::fileno(stream);
  const int outcome = real(stream);
  return is_doomed ? fail_with(EIO) : outcome;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)

}  // namespace surefoot::editor
