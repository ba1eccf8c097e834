#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "editor/model/document.hpp"

// The editor's commands. Each makes one undo entry, selects what it creates, and changes nothing if it fails.

namespace surefoot::editor {

/// The ready-made items of the Add menu. Each is sized to suit the player's character.
enum class Prefab : std::uint8_t {
  box,
  sphere,
  capsule,
  ramp,
  stairs,
  terrain,
  platform,
  door,
  ladder,
  water,
  launch_pad,
  ice,
  belt,
  trigger,
  pickup,
  hazard,
  arc,
  checkpoint,
  goal,
  character,
  rule,
  grass,
  intent,
  switch_post,
};
inline constexpr int prefab_count = static_cast<int>(Prefab::switch_post) + 1;

/// Such as "Goal".
[[nodiscard]] std::string_view name_of(Prefab prefab);

/// A level with a flat terrain and one character of that height.
[[nodiscard]] Level new_level(const std::filesystem::path& file, double height = 1.8);

/// Adds the prefab, standing on `place` if it has a position.
[[nodiscard]] std::optional<Error> add(EditorDocument& document, Prefab prefab, const Vec3& place);

/// Where a ladder stands against a wall.
struct LadderSite {
  /// At the foot of the wall.
  Vec3 position;
  /// Degrees that stand the ladder upright, with its -Z side on the wall.
  Vec3 rotation;
  /// Up to the top of the wall.
  double height = 0;
};

[[nodiscard]] std::optional<Error> add_ladder(EditorDocument& document, const LadderSite& site);
/// Puts the model's origin at `place`. The path is stored relative to the level's folder.
[[nodiscard]] std::optional<Error> add_model(EditorDocument& document, const std::filesystem::path& file,
                                             const Vec3& place);
/// Shows a model that is being dragged into the level, in a transaction that replaces `preview` and that the drop
/// commits. `find_place` is called with the old preview removed, or the model would be placed on top of itself.
[[nodiscard]] std::optional<Error> preview_model(EditorDocument& document, const std::filesystem::path& file,
                                                 const std::function<Vec3()>& find_place, TransactionHandle& preview);
/// Adds an empty scatter patch of the model, to be painted with the brush.
[[nodiscard]] std::optional<Error> add_model_scatter(EditorDocument& document, const std::filesystem::path& file);

/// Also removes references to the items, and any record that is pointless without them, such as a door's rule.
[[nodiscard]] std::optional<Error> remove_selection(EditorDocument& document);
[[nodiscard]] std::optional<Error> duplicate_selection(EditorDocument& document, const Vec3& offset);
/// The selection as level text, for the system clipboard. Empty if nothing selected can be copied.
[[nodiscard]] std::string copy_selection(const EditorDocument& document);
/// With a `place`, the objects are moved as a group to stand there. A name that is taken gets a number.
[[nodiscard]] std::optional<Error> paste(EditorDocument& document, std::string_view text,
                                         const std::optional<Vec3>& place);

}  // namespace surefoot::editor
