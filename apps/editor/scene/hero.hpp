#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "editor/scene/things.hpp"
#include "play/standing_place.hpp"
#include "stage/figure.hpp"

namespace surefoot::editor {

/// The player, standing where it starts.
class Hero {
 public:
  void follow(const Level& level);
  /// Finds a place for a player that has none stated, as the game does, if the solids have changed. That may be slow.
  void find_place(const Things& things);

  [[nodiscard]] bool has_place() const { return player_.position || found_for_; }
  /// Whether a place was looked for, and there is none.
  [[nodiscard]] bool is_homeless() const { return !player_.position && !found_; }
  [[nodiscard]] Vec3 feet() const { return player_.position.value_or(found_.value_or(StandingPlace{}).position); }
  [[nodiscard]] double facing() const;
  [[nodiscard]] Capsule body() const;

  void show(const Things& things, game::Picture& picture);
  void add_outline(const game::Color& color, std::vector<game::Line>& lines) const;
  void add_hit_shape(std::vector<game::Line>& lines) const;

 private:
  [[nodiscard]] PlayerPose pose() const;

  LevelPlayer player_;
  LevelCharacter character_;
  CharacterSettings settings_ = settings_of(character_);
  LevelUp up_;
  std::optional<StandingPlace> found_ = StandingPlace{};
  /// The revision of the solids among which it was looked for.
  std::optional<std::uint64_t> found_for_;

  game::Figure figure_;
  /// The figure, as it was posed for these.
  std::vector<game::Prop> props_;
  PlayerPose posed_;
  std::uint64_t posed_for_ = 0;
};

}  // namespace surefoot::editor
