#pragma once

#include <optional>
#include <tuple>
#include <typeindex>

#include "editor/properties/part.hpp"

namespace surefoot::editor {

/// A record of every type, with each field at its default or, if it has none, at a value that is good to start from.
using Samples =
    std::tuple<BoxShape, SphereShape, CapsuleShape, MeshShape, ModelShape, TerrainShape, ArcShape, BoxesShape,
               LevelNoise, LevelHeightImage, LevelHole, LevelStroke, SteadyMotion, PathMotion, Waypoint, HingeMotion,
               SlideMotion, LevelLook, LevelPart, LevelSlopeColor, LevelObject, LevelScatter, LevelDab, LevelCharacter,
               LevelCamera, LevelRunningJump, LevelCharacterLook, LevelPlayer, LevelRule, LevelIntent, Level, FixedUp,
               PointUp, AxisUp, LevelLight, LevelFog, LevelWind>;

/// Those that suit the record `whole` of a level whose player starts at `spawn`.
[[nodiscard]] Samples samples_for(const Level& level, const Part& whole, const Vec3& spawn);

[[nodiscard]] std::optional<Part> sample_of(const Samples& samples, std::type_index type);

}  // namespace surefoot::editor
