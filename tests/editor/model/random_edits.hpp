#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "editor/properties/inspector_model.hpp"
#include "scenes/random.hpp"

namespace surefoot::editor {

/// Makes random edits of every kind, sensible or not. Many are rejected.
class RandomEdits {
 public:
  RandomEdits(EditorDocument& document, std::uint64_t seed) : document_(document), random_(seed) {}

  /// Makes at most one undo entry.
  void make_one();

 private:
  void select_some();
  void run_command();
  void block_out();
  void change_groups();
  [[nodiscard]] std::vector<Edit> blockout_edits();
  void make_transaction();
  void make_raw_edit();
  void fill_in();
  void alter(InspectorModel& inspector, const PropertyRow& row);
  [[nodiscard]] PropertyValue value_for(const InspectorModel& inspector, const PropertyRow& row);
  [[nodiscard]] Edit pose();
  [[nodiscard]] Edit strokes(std::size_t object, const TerrainShape& terrain);
  [[nodiscard]] Edit new_ground(std::size_t object);
  [[nodiscard]] Edit dabs();
  [[nodiscard]] std::size_t below(std::size_t count) { return count == 0 ? 0 : random_.bits() % count; }

  EditorDocument& document_;
  scenes::Random random_;
  std::string clipboard_;
};

}  // namespace surefoot::editor
