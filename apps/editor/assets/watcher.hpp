#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <vector>

#include "editor/assets/chore.hpp"
#include "import/references.hpp"

namespace surefoot::editor {

/// Notices when files change, come or go. A model changes with the buffers, materials and textures that it names.
class Watcher {
 public:
  /// From now on, and for good.
  void watch(const std::filesystem::path& file);
  /// Call it every frame, with the time since the last. It returns the files that have changed and come to rest, so
  /// that one is not read while it is half written.
  [[nodiscard]] std::vector<std::filesystem::path> tend(double seconds);
  /// Until the work in the background is ready for the next `tend`.
  void wait() const { chore_.wait(); }

 private:
  struct State {
    std::filesystem::path file;
    std::uintmax_t size = 0;
    std::filesystem::file_time_type time;

    friend bool operator==(const State&, const State&) = default;
  };

  struct Watched {
    std::filesystem::path file;
    /// When it was first asked for, until it has been looked at.
    std::optional<std::filesystem::file_time_type> since;
    std::vector<import::Reference> references;
    /// Of the file and then of each reference: when it was last told of, and at the last look.
    std::vector<State> told;
    std::vector<State> seen;
    bool has_changed = false;
  };

  [[nodiscard]] static State state_of(const std::filesystem::path& file);
  static void learn(Watched& watched);
  /// Returns whether to tell of a change.
  static bool look_at(Watched& watched);

  std::set<std::filesystem::path> files_;
  /// Those that the chore does not have.
  std::vector<Watched> resting_;
  double waited_ = 0;
  Chore<std::vector<Watched>> chore_;
};

}  // namespace surefoot::editor
