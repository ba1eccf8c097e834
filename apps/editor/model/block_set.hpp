#pragma once

#include <optional>
#include <vector>

#include "editor/model/document.hpp"

namespace surefoot::editor {

/// One of the six faces of a box.
struct BoxFace {
  int axis = 0;
  /// 1 for the face at the high end of the axis, and -1 for the one at the low end.
  int side = 1;

  friend constexpr bool operator==(const BoxFace&, const BoxFace&) = default;
};

/// Where the face lies along its axis.
[[nodiscard]] double plane_of(const Bounds& box, const BoxFace& face);

/// A copy of the selected blocks, which are resized as one by the faces of the box round them. A thin block on the face
/// that moves, such as the end wall of a room, moves with it, and the blocks that reach that one stretch.
class BlockSet {
 public:
  /// It has the axes of the block that was selected last, and leaves out those that lie askew to them. Nothing if no
  /// block is selected, or a great many objects are.
  [[nodiscard]] static std::optional<BlockSet> of_selection(const EditorDocument& document);

  [[nodiscard]] const Transform& frame() const { return frame_; }
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }

  /// Moves a face outward by `distance`, or inward if that is negative, but makes no block thinner than `min_size`.
  [[nodiscard]] std::vector<Edit> edits_for(const Level& level, const BoxFace& face, double distance,
                                            double min_size) const;

 private:
  struct Member {
    std::size_t index = 0;
    LevelObject object;
    /// In the set's frame.
    Bounds bounds;
  };

  /// The thickness of the thickest thin block on a face, or 0.
  [[nodiscard]] double end_thickness(const BoxFace& face, double tolerance) const;

  Transform frame_;
  Bounds bounds_;
  /// In descending order of index, so that their splices make one batch.
  std::vector<Member> members_;
};

}  // namespace surefoot::editor
