#pragma once

#include <memory>
#include <span>
#include <vector>

#include "editor/model/changes.hpp"

namespace surefoot::editor {

/// Items in the order of choosing. Copies share them, so that every step of the history can keep one.
class Selection {
 public:
  Selection() = default;
  /// Leaves out repeats.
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
