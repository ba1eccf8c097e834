#pragma once

#include <memory>
#include <span>
#include <vector>

#include "editor/model/changes.hpp"

namespace surefoot::editor {

/// The selected items, in the order of selecting. Copies share their storage, so every undo entry can afford one.
class Selection {
 public:
  Selection() = default;
  /// Ignores duplicates.
  explicit Selection(std::vector<Item> items);

  [[nodiscard]] std::span<const Item> items() const;
  [[nodiscard]] bool contains(const Item& item) const;

  void remap(const IndexRemap& index_remap);
  void remove_missing(const Level& level);

 private:
  struct Lists {
    std::vector<Item> in_order;
    std::vector<Item> sorted;
  };
  std::shared_ptr<const Lists> lists_ = std::make_shared<Lists>();
};

}  // namespace surefoot::editor
