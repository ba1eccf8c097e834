#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>

#include "scenes/scene.hpp"

// What a measure needs from a library. Ours stands behind the same virtual calls as its peers.

namespace surefoot::bench {

/// Characters that do not meet one another. They reach full speed at once, in the air too.
class Crowd {
 public:
  virtual ~Crowd() = default;

  /// One tick of running in a level direction of length 1. This is the call that is timed.
  virtual void step(std::size_t character, const Vec3& direction, double dt) = 0;
  /// Puts the character there at rest.
  virtual void place(std::size_t character, const Vec3& position) = 0;

  /// The lowest point of the body.
  [[nodiscard]] virtual Vec3 position(std::size_t character) const = 0;
  [[nodiscard]] virtual bool grounded(std::size_t character) const = 0;
};

/// A scene in one library's own structures. A new measure adds its call here.
class Stage {
 public:
  virtual ~Stage() = default;

  /// The crowd must not outlive the stage.
  [[nodiscard]] virtual std::unique_ptr<Crowd> crowd(const CharacterSettings& settings,
                                                     std::span<const Vec3> spawns) = 0;
};

struct Library {
  std::string_view name;
  Result<std::unique_ptr<Stage>> (*load)(const scenes::Scene& scene);
};

extern const Library surefoot_library;
/// It is linked only where Jolt is installed.
extern const Library jolt_library;

}  // namespace surefoot::bench
