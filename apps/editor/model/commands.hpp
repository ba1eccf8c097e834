#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "editor/model/document.hpp"

// What a designer asks for. Each command is one step, selects what it makes, and changes nothing if it fails.

namespace surefoot::editor {

/// What can be added to a level. Each comes in a size that suits the player's character.
enum class Prefab : std::uint8_t {
  box,
  sphere,
  capsule,
  ramp,
  stairs,
  terrain,
  platform,
  door,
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
};
inline constexpr int prefab_count = static_cast<int>(Prefab::intent) + 1;

/// Such as "Goal".
[[nodiscard]] std::string_view name_of(Prefab prefab);
/// Such as "lift", "waypoint 2 of lift" or "on goal: 100 points".
[[nodiscard]] std::string name_of(const Level& level, const Item& item);
/// That of the only item, or such as "3 items".
[[nodiscard]] std::string name_of(const Level& level, std::span<const Item> items);
/// What sort of thing it is, such as "goal", "moving box" or "rule".
[[nodiscard]] std::string type_name_of(const Level& level, const Item& item);
/// Whether every level has just one of it.
[[nodiscard]] bool is_singleton(const Item& item);

/// A hero of that height on a flat terrain.
[[nodiscard]] Level new_level(const std::filesystem::path& file, double height = 1.8);

/// Stands the piece on `place`, if it is a thing with a place.
[[nodiscard]] std::optional<Error> add(EditorDocument& document, Prefab prefab, const Vec3& place);
/// Puts the model's origin at `place`. The level names the file from its own folder.
[[nodiscard]] std::optional<Error> add_model(EditorDocument& document, const std::filesystem::path& file,
                                             const Vec3& place);
/// Adds a patch of copies of the model, which is nowhere until it is brushed on.
[[nodiscard]] std::optional<Error> add_model_scatter(EditorDocument& document, const std::filesystem::path& file);

/// Also removes what names the items, such as a rule that opens a door, or else that name from it.
[[nodiscard]] std::optional<Error> remove_selection(EditorDocument& document);
[[nodiscard]] std::optional<Error> duplicate_selection(EditorDocument& document, const Vec3& offset);
/// The selection as the text of a level, for the system's clipboard. Empty if it holds nothing that can be copied.
[[nodiscard]] std::string copy_selection(const EditorDocument& document);
/// With a `place`, the objects stand there as a group. Names that are taken get a number.
[[nodiscard]] std::optional<Error> paste(EditorDocument& document, std::string_view text,
                                         const std::optional<Vec3>& place);

}  // namespace surefoot::editor
