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

  void follow(const Shift& shift);
  void drop_what_is_not_in(const Level& level);

 private:
  struct Lists {
    std::vector<Item> chosen;
    std::vector<Item> sorted;
  };
  std::shared_ptr<const Lists> lists_ = std::make_shared<Lists>();
};

}  // namespace surefoot::editor
