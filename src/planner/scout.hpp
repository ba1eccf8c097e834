#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "planner/atlas.hpp"
#include "planner/landings.hpp"
#include "planner/lattice.hpp"

namespace surefoot::planner {

struct Task {
  enum class Kind : std::uint8_t { walk, jump, linger, gamble, escape };

  Kind kind = Kind::walk;
  std::uint32_t node = 0;
  /// How many tasks of this kind the node has had.
  std::uint32_t round = 0;
};

/// The end of a move that left the body on the ground.
struct Footing {
  Snapshot snapshot;
  Site site;
  PlaceRecord record;
  Situation situation;
  Mark mark;
  double time = 0;
  double clock = 0;
  /// Keys for `Atlas::moments`, or 0: of the movers' timing, and of where a ride has come to.
  std::uint64_t timing = 0;
  std::uint64_t ride = 0;
};

struct Outcome {
  Move move;
  Course course;
  std::optional<Footing> footing;
  std::vector<Sighting> sightings;
};

struct Report {
  std::vector<Outcome> outcomes;
  /// The keys of the targets that were jumped at.
  std::vector<std::uint64_t> attempts;
  std::uint64_t spent = 0;
  std::uint8_t blocked = 0;
  bool should_jump = false;
  bool should_linger = false;
};

/// Plays the moves that are worth trying from a node. Each thread has one. A report depends on the atlas and the task
/// alone, and not on what the scout did before.
class Scout {
 public:
  Scout(const Game& game, const Scenery& scenery, const Atlas& atlas)
      : scenery_(scenery), atlas_(atlas), pilot_(game, scenery), lattice_(scenery), landings_(scenery) {}

  [[nodiscard]] Report run(const Task& task);
  /// Plays nothing, but lets a body that starts in the air come down.
  [[nodiscard]] Report begin();

 private:
  struct Aim {
    Vec3 target;
    double distance = 0;
    std::uint64_t key = 0;
    std::uint32_t attempts = 0;
  };

  /// Plays a move from the node, and leaves the pilot where it ends.
  const Outcome& attempt(const Move& move);
  [[nodiscard]] const Game& at_node();
  [[nodiscard]] Footing footing_now();
  [[nodiscard]] Site site_on(std::optional<ObjectIndex> mover, const Transform& pose, const Vec3& position);
  [[nodiscard]] bool is_wanted(const Site& site) const;
  [[nodiscard]] std::vector<ObjectIndex> lures_within(double distance);

  void gamble();
  void walk_round();
  [[nodiscard]] bool walk(const Vec3& target);
  void walk_to_things();

  // These are in scout_jumps.cpp.
  void jump_round();
  void jump_at_landings();
  void jump_at_lures();
  void jump_blind();
  /// Returns false, and plays nothing, if there is no edge that way.
  bool hook_at(const Vec3& way);
  void jump_at(const Aim& aim);

  const Scenery& scenery_;
  const Atlas& atlas_;
  Pilot pilot_;
  Lattice lattice_;
  Landings landings_;
  std::vector<Landing> found_;

  // Of the task in hand.
  Task task_;
  const Node* node_ = nullptr;
  const Agility* agility_ = nullptr;
  CharacterState body_;
  std::uint32_t character_ = 0;
  Timing timing_;
  Report report_;
};

}  // namespace surefoot::planner
