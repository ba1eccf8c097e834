#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "editor/model/document.hpp"
#include "editor/model/level_snapshot.hpp"
#include "surefoot/check.hpp"
#include "viewer/scene/render_scene.hpp"

namespace surefoot::editor {

/// The checker's result for one state of a document.
struct CheckResult {
  std::uint64_t state = 0;
  /// Set if the level could not be checked.
  std::optional<Error> error;
  /// Its `places` are moved out to build `ground`.
  CheckReport report;
  std::shared_ptr<const viewer::RenderMesh> ground;
  /// The path of the first route if it reaches a goal, and the path of each finding's input.
  std::vector<Vec3> route;
  std::vector<std::vector<Vec3>> paths;
  /// The uid of each object at the time of the check, indexed by `Finding::object`.
  std::vector<std::uint64_t> uids;
};

class BackgroundCheck;

/// Runs the checker on a snapshot of the document in a background thread, and restarts it shortly after each edit. Only
/// the destructor blocks.
class BackgroundChecker {
 public:
  /// `budget` is as in `CheckOptions`.
  explicit BackgroundChecker(std::optional<std::uint64_t> budget = std::nullopt);
  ~BackgroundChecker();

  /// Call it every frame, with the same document until `reset`.
  void update(const EditorDocument& document, double seconds);
  /// Restarts the check after a change outside the document, such as to a model's file.
  void invalidate();
  /// Forgets the document and its result, so that another can be checked.
  void reset();

  /// The latest result, which is empty at first. The quick rules appear in it before the slow ones.
  [[nodiscard]] const CheckResult& result() const { return result_; }
  /// Whether the result is for an older state of the document.
  [[nodiscard]] bool is_stale(const EditorDocument& document) const;
  /// Nothing if there is no work to do.
  [[nodiscard]] std::optional<CheckProgress> progress() const;
  /// Such as "Checking the ground: 4 s, 1.25 of at most 48 million ticks". Empty if there is no work to do.
  [[nodiscard]] std::string progress_text() const;
  /// The number of problems plus the scene's `broken` items, for the tab's title. It is "0" only if the level has
  /// passed. With no problem found yet it is "..." or "unfinished".
  [[nodiscard]] std::string count_text(std::size_t broken = 0) const;

  /// The object that a finding is about, at its current index in the level.
  [[nodiscard]] std::optional<Item> item_of(const Finding& finding, const EditorDocument& document) const;
  /// `world` holds the document's solids.
  [[nodiscard]] std::optional<Error> mark_as_intended(const Finding& finding, EditorDocument& document,
                                                      const World& world) const;

 private:
  void take_result();

  std::optional<std::uint64_t> budget_;
  CheckResult result_;
  /// Whether the result still holds for its state, and whether the check ran to its end.
  bool is_valid_ = false;
  bool is_complete_ = false;
  bool has_work_ = true;
  /// The last routes found. Most still work after an edit, which saves a search.
  std::vector<std::vector<InputRow>> routes_;
  std::optional<std::uint64_t> revision_;
  /// Since the last edit. The first check does not wait.
  double idle_seconds_ = infinity;
  /// Since the running check began.
  double checking_seconds_ = 0;
  std::shared_ptr<LevelSnapshot> snapshot_;
  std::unique_ptr<BackgroundCheck> job_;
};

}  // namespace surefoot::editor
