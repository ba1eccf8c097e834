#pragma once

#include <sys/resource.h>

#include <cstdint>
#include <filesystem>

namespace surefoot::editor {

/// The stages of replacing a file. At `crashing`, the process ends with the new bytes written but not yet in place.
enum class Stage : std::uint8_t { opening, writing, syncing, closing, renaming, crashing };

/// While it lives, each write of a file in `folder` by this process fails at one stage.
class FailingDisk {
 public:
  FailingDisk(Stage stage, const std::filesystem::path& folder);
  FailingDisk(const FailingDisk&) = delete;
  FailingDisk& operator=(const FailingDisk&) = delete;
  ~FailingDisk();

 private:
  rlimit files_{};
  rlimit bytes_{};
  void (*handler_)(int);
};

}  // namespace surefoot::editor
