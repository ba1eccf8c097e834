#pragma once

#include <vector>

#include "support/cases.hpp"

namespace surefoot::tests {

/// A body 1.8 tall that is longer than it is wide, and longer ahead than behind.
[[nodiscard]] CharacterSettings probe_body();

/// The same scene with each box as a mesh, so that it is part of the level.
[[nodiscard]] Scene as_level(Scene scene);

/// Plays a box body, with probes or without, in a scene, in any view, and answers in the scene's own space. Each tick
/// is refereed: the box is clipped against every still triangle along the whole path, which shares no code with the
/// controller's sweeps.
class Runner {
 public:
  Runner(const View& view, const Scene& scene, const CharacterSettings& in_scene = probe_body(), const Vec3& start = {},
         double facing = 90);

  /// Gives one of the scene's solids a steady motion. It is then left out of the refereeing.
  void drive(std::size_t solid, const Vec3& velocity, double degrees_a_second = 0);
  /// The input's facing is in the scene too.
  void play(int ticks, const Input& in_scene = {});

  [[nodiscard]] Vec3 position() const { return view_.point_back(state.position); }
  [[nodiscard]] Vec3 forward() const { return view_.direction_back(state.forward); }
  [[nodiscard]] int count(EventType type) const;

  World world;
  CharacterSettings settings;
  CharacterState state;
  Scratch scratch;
  double rate = 30;
  int ticks_in_air = 0;
  std::size_t allocations = 0;

 private:
  struct Drive {
    ObjectId id;
    Vec3 velocity;
    double spin;
  };

  [[nodiscard]] double facing_in_view(double facing) const;
  void gather_level();
  void referee(const CharacterState& before, const StepResult& result) const;
  [[nodiscard]] bool overlaps(const Vec3& feet, double height) const;
  [[nodiscard]] bool crosses(const Vec3& from, const Vec3& to) const;

  View view_;
  std::vector<Drive> drives_;
  std::vector<Triangle> triangles_;
  std::vector<Capsule> rounds_;
  std::vector<EventType> events_;
};

}  // namespace surefoot::tests
