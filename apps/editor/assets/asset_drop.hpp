#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>

#include "editor/model/document.hpp"

namespace surefoot::editor {

/// Drag and drop of a model into the level. It is previewed in an open transaction, which the drop commits.
class AssetDrop {
 public:
  /// `find_place` is called with the preview removed, or the model would be placed on top of itself.
  [[nodiscard]] std::optional<Error> hover(EditorDocument& document, const std::filesystem::path& file,
                                           const std::function<Vec3()>& find_place);
  /// These two do nothing unless a drag is active.
  void cancel(EditorDocument& document) const;
  void drop(EditorDocument& document) const;

  [[nodiscard]] bool is_active(const EditorDocument& document) const;

 private:
  std::uint64_t transaction_ = 0;
};

}  // namespace surefoot::editor
