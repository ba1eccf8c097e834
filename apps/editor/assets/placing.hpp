#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>

#include "editor/model/document.hpp"

namespace surefoot::editor {

/// A model that is being dragged into a level. It stands there meanwhile, and becomes one step if it is dropped.
class Placing {
 public:
  /// `find_place` is called while the level is without the model, which would otherwise come to stand on itself.
  [[nodiscard]] std::optional<Error> hold(Document& document, const std::filesystem::path& file,
                                          const std::function<Vec3()>& find_place);
  /// These two do nothing unless it is held.
  void take_away(Document& document) const;
  void drop(Document& document) const;

  [[nodiscard]] bool is_held(const Document& document) const;

 private:
  std::uint64_t gesture_ = 0;
};

}  // namespace surefoot::editor
