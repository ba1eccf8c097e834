#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>

#include "editor/model/document.hpp"

namespace surefoot::editor {

/// A model that is being dragged into a level. It stands there meanwhile, and becomes one step if it is dropped.
class AssetDrop {
 public:
  /// `find_place` is called while the level is without the model, which would otherwise come to stand on itself.
  [[nodiscard]] std::optional<Error> hover(EditorDocument& document, const std::filesystem::path& file,
                                           const std::function<Vec3()>& find_place);
  /// These two do nothing unless it is held.
  void cancel(EditorDocument& document) const;
  void drop(EditorDocument& document) const;

  [[nodiscard]] bool is_active(const EditorDocument& document) const;

 private:
  std::uint64_t transaction_ = 0;
};

}  // namespace surefoot::editor
