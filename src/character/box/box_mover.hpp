#pragma once

#include <cstddef>
#include <optional>

#include "character/box/local_solids.hpp"
#include "character/common/mover_base.hpp"

namespace surefoot {

struct BoxMotion;
class BoxPlatformQuery;

/// A hit together with its sweep, from which the contact point is worked out only if it is needed.
struct BoxContact : BoxHit {
  Vec3 start;
  Vec3 move;
  /// The sweep's number in the debug trace.
  std::size_t note = 0;
};

using BoxAdvance = Advance<BoxContact>;

struct BoxTurnRequest {
  /// In world axes.
  Vec3 heading;
  /// The tallest ledge that the turn may take the box onto.
  double step_height = 0;
  /// Whether the heading is only the way that the body walks, so that it may give way to a narrow gap.
  bool is_steered = false;
  /// The level move that it asks for in this tick.
  Vec3 travel;
};

/// The level move that a blocked turn needs.
struct BoxTurnRoom {
  Vec3 move;
  /// Whether a move to one side would lose the room again, as it would not beside a plain wall.
  bool is_tight = false;
};

/// The way that the box points, in world axes: its facing, unless it is held to a heading.
[[nodiscard]] Vec3 box_heading(const CharacterSettings& settings, const CharacterState& state);

inline bool is_walkable(const BoxTolerances& tolerances, const BoxContact& contact) {
  return tolerances.is_walkable(contact.normal);
}

/// Moves and turns an upright box, keeping it out of the level. Its positions are snapped to round numbers, so that
/// whole figures stay whole. With probes its velocities are too, and they are per tick.
class BoxMover : public MoverBase {
 public:
  using Motion = BoxMotion;
  using PlatformQuery = BoxPlatformQuery;
  static constexpr bool is_round = false;

  BoxMover(const WorldData& in_world, const CharacterSettings& in_settings, const CharacterState& state, double in_dt,
           ScratchData& scratch);

  [[nodiscard]] const Vec3& forward() const { return forward_; }
  [[nodiscard]] bool has_turned() const { return forward_ != start_forward_; }
  [[nodiscard]] BoxWithCore body() const { return body_at(position_, forward_, height_); }

  [[nodiscard]] double tick_length() const { return has_probes ? 1 : dt; }
  [[nodiscard]] Vec3 to_world(const Vec3& point) const { return tolerances.snap(frame.to_world(point)); }
  [[nodiscard]] Vec3 world_point(const BoxContact& contact) const { return world_hit(contact).point; }
  [[nodiscard]] Vec3 velocity_to_local(const Vec3& velocity) const;
  [[nodiscard]] Vec3 velocity_to_world(const Vec3& velocity) const;
  [[nodiscard]] Vec3 ground_velocity(const RigidMotion& ground, double fraction) const;

  /// Later queries see the moving solids as they are at this fraction of the tick.
  void see_solids_at(double time) { geometry.time = time; }
  /// Sweeps without moving.
  [[nodiscard]] std::optional<BoxContact> sweep(const Vec3& move, SolidSet solids, Purpose purpose);
  /// The same straight down, after stepping off any lip that the box is over.
  [[nodiscard]] std::optional<BoxContact> sweep_down(double depth, SolidSet solids);
  /// How far down it would rest, if that is within `depth`.
  [[nodiscard]] std::optional<double> drop_within(double depth);
  /// Moves as far as is free. All of the move would take `duration`.
  BoxAdvance advance(Purpose purpose, const Vec3& move, double duration, SolidSet solids);
  /// The same against the usual solids: all in the air, the static level for platforms, and otherwise the level.
  BoxAdvance advance(Purpose purpose, const Vec3& move, double duration = 0);
  /// Lengthens a level move over the edge of a step, if it is so short that the edge would be taken for a lip.
  [[nodiscard]] Vec3 onto_step(const BoxContact& riser, const Vec3& move) const;
  /// Goes down to what a sweep from here has found, or as far up towards it as is free.
  void settle(double drop);
  /// In place of `begin_arc`, for a body with probes. The gravity is a length per tick squared.
  void set_gravity(double gravity) { gravity_ = gravity; }

  /// With probes. Faces a heading in world axes at once, and is put out of the level to make room. If there is none, it
  /// changes nothing.
  void turn_to(const Vec3& heading);
  /// Without probes. Turns on the spot as far as there is room.
  void turn_towards(const BoxTurnRequest& request);
  /// How far that lifted the box, and the level move that the rest of the turn needs.
  [[nodiscard]] double turn_rise() const { return turn_rise_; }
  [[nodiscard]] const std::optional<BoxTurnRoom>& turn_room() const { return turn_room_; }
  /// The level move to make in place of its own, for a long box that would catch its front on a door post.
  [[nodiscard]] const std::optional<Vec3>& way_past_edge() const { return way_past_edge_; }
  [[nodiscard]] bool is_overlapping(ObjectId outside_of) const;
  /// Depenetrates, with the box's centre crossing no surface. Returns false, and changes nothing, if it cannot.
  bool move_to_free_place();
  void allow_crush_exit() { geometry.collect_crush_faces(body()); }
  [[nodiscard]] Wall wall_towards(const Vec3& direction);
  /// Keeps the feet in place. It grows only if there is room for all of the growth.
  void resize(double height);
  /// Moves to the nearest free corner of its cell of `ProbeSettings::grid`.
  void snap_to_grid();

  /// Adds a sweep to the debug trace, and pairs its hit with it.
  std::optional<BoxContact> record_sweep(Purpose purpose, const Vec3& start, const Vec3& move,
                                         const std::optional<BoxHit>& found);
  void decide(const BoxContact& contact, Decision decision) { trace.decide(contact.note, decision); }
  [[nodiscard]] WorldHit world_hit(const BoxContact& contact) const;
  /// `travel` is the box's displacement over a whole tick, which gives the speed of impact.
  void report_contact(const BoxContact& contact, const Vec3& travel);
  double resolve_path();

  const bool has_probes;
  const bool turns;
  /// Without probes, only the extents count.
  const ProbeSettings box;
  const BoxTolerances tolerances;
  /// Ticks a second.
  const double rate;
  LocalSolids geometry;

 private:
  class BoxPathSweeper;
  class Turn;

  [[nodiscard]] BoxWithCore body_at(const Vec3& position, const Vec3& forward, double height) const;
  [[nodiscard]] std::optional<Vec3> push_out_of_level(const BoxWithCore& body, double farthest, Purpose purpose);
  [[nodiscard]] std::optional<double> rise_off(const BoxWithCore& body, const BoxHit& overlap) const;
  [[nodiscard]] std::optional<Vec3> search_for_free_place(double farthest);
  [[nodiscard]] Vec3 slid_back(Vec3 way) const;
  [[nodiscard]] bool may_meet_moving_solids() const;
  double merge_path();
  bool sidestep(BoxContact hit, const Vec3& move, SolidSet solids, Purpose purpose);
  void go(const Vec3& move, double duration, double bulge = 0);
  void bend_last_leg();

  Vec3 forward_;
  Vec3 start_forward_ = forward_;
  Vec3 turn_start_;
  double turn_rise_ = 0;
  std::optional<BoxTurnRoom> turn_room_;
  std::optional<Vec3> way_past_edge_;
};

}  // namespace surefoot
