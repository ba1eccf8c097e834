#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bench/subjects.hpp"
#include "bench/timing.hpp"

// What a measure needs from a library. Ours stands behind the same virtual calls as its peers.

namespace surefoot::bench {

/// Characters that reach full speed at once, in the air too.
class Runners {
 public:
  virtual ~Runners() = default;

  /// One tick of running in a level direction of length 1, or of standing still for zero.
  virtual void step(std::size_t character, const Vec3& direction, double dt) = 0;
  /// The same for all. Characters that block one another are stepped only by this.
  virtual void step_all(std::span<const Vec3> directions, double dt) {
    for (std::size_t character = 0; character < directions.size(); ++character) {
      step(character, directions[character], dt);
    }
  }
  /// Puts the character there at rest.
  virtual void place(std::size_t character, const Vec3& position) = 0;

  /// The lowest point of the body.
  [[nodiscard]] virtual Vec3 position(std::size_t character) const = 0;
  [[nodiscard]] virtual bool grounded(std::size_t character) const = 0;
};

struct Query {
  /// A ray's origin, or the middle of an upright body.
  Vec3 from;
  Vec3 displacement;
};

/// The fraction for a query that hits nothing.
inline constexpr double no_hit = infinity;

/// A subject in one library's own structures. It is asked only for the work that its setup was offered for.
class Stage {
 public:
  virtual ~Stage() = default;

  /// They must not outlive the stage.
  [[nodiscard]] virtual std::unique_ptr<Runners> runners(const CharacterSettings& /*settings*/,
                                                         std::span<const Vec3> /*spawns*/) {
    return nullptr;
  }
  /// All that a tick needs before its steps, which is timed too. The poses are where the subject's movers end it.
  virtual void begin_tick(std::span<const Transform> /*poses*/, double /*dt*/) {}

  /// These write the share of each displacement that is free, one query at a time.
  virtual void cast_rays(std::span<const Query> queries, std::span<double> fractions) = 0;
  virtual void cast_bodies(const CharacterSettings& /*body*/, std::span<const Query> /*queries*/,
                           std::span<double> /*fractions*/) {}
};

/// Making one mesh or terrain ready for queries, from arrays that are already in the library's own types.
struct Built {
  double microseconds = 0;
  /// All that must be kept, vertices and indices included.
  std::size_t bytes = 0;
};

/// Steps and casts are of a capsule.
enum class Work : std::uint8_t { steps, casts, rays, build, box_steps, box_casts };

/// One way to use a library.
struct Setup {
  /// The name that its figures get. Of the setups that share one, the fastest counts.
  std::string peer;
  std::string description;
  std::function<Result<std::unique_ptr<Stage>>(const Subject&)> load;
  std::function<Result<Built>(const scenes::Solid&, Clock)> build;
};

struct Library {
  std::string_view name;
  /// Every way that its documentation offers, or none if it cannot do that work.
  std::vector<Setup> (*setups)(Work work, const Subject& subject);
};

enum class Threads : bool { one, two };

/// The threads share `Runners::step_all`.
[[nodiscard]] Setup surefoot_setup(Threads threads = Threads::one);

extern const Library surefoot_library;
/// These are linked only where the peers are installed.
extern const Library jolt_library;
extern const Library bullet_library;
extern const Library embree_library;

}  // namespace surefoot::bench
