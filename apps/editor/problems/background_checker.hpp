#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "editor/model/document.hpp"
#include "surefoot/check.hpp"
#include "viewer/scene/render_scene.hpp"

namespace surefoot::editor {

/// What the checker has found out about one state of a document.
struct CheckResult {
  std::uint64_t state = 0;
  /// Why the level could not be checked, if it could not.
  std::optional<Error> error;
  /// Its `places` have become `ground`.
  CheckReport report;
  std::shared_ptr<const viewer::RenderMesh> ground;
  /// The path of the first route, if that reaches a goal, and that of each finding's input.
  std::vector<Vec3> route;
  std::vector<std::vector<Vec3>> paths;
  /// Of the objects that the findings count among.
  std::vector<std::uint64_t> uids;
};

/// Checks a copy of a document on a thread of its own, and starts again once an edit has settled. No call waits for
/// the checker, but for the destructor.
class BackgroundChecker {
 public:
  /// `budget` is as in `CheckOptions`.
  explicit BackgroundChecker(std::optional<std::uint64_t> budget = std::nullopt);
  BackgroundChecker(const BackgroundChecker&) = delete;
  BackgroundChecker& operator=(const BackgroundChecker&) = delete;
  ~BackgroundChecker();

  /// Call it every frame, with the same document until `reset`.
  void update(const EditorDocument& document, double seconds);
  /// For a change that the document does not show, as to a model's file.
  void invalidate();
  /// Forgets the document and all that was found, so that another can be checked.
  void reset();

  /// The latest, which is empty at first. Quick rules are in it before the others.
  [[nodiscard]] const CheckResult& result() const;
  /// Whether that is about something other than the document as it is now.
  [[nodiscard]] bool is_stale(const EditorDocument& document) const;
  /// Nothing if there is no work to do.
  [[nodiscard]] std::optional<CheckProgress> progress() const;
  /// The number of problems, with `broken` items of the scene added. It is "0" only if the level has passed, and
  /// otherwise "..." or "unfinished".
  [[nodiscard]] std::string count_text(std::size_t broken = 0) const;

  /// The object that a finding of the diagnosis is about, wherever it is in the level by now.
  [[nodiscard]] std::optional<Item> item_of(const Finding& finding, const EditorDocument& document) const;
  [[nodiscard]] std::optional<Error> mark_as_intended(const Finding& finding, EditorDocument& document) const;

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

}  // namespace surefoot::editor
