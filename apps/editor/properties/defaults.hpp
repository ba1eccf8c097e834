#pragma once

#include <optional>
#include <tuple>
#include <typeindex>

#include "editor/properties/property.hpp"

namespace surefoot::editor {

/// A record of every type, with each field at its default or, if it has none, at a value that is good to start from.
using PropertyDefaults =
    std::tuple<BoxShape, SphereShape, CapsuleShape, MeshShape, ModelShape, TerrainShape, ArcShape, BoxesShape,
               LevelNoise, LevelHeightImage, LevelHole, LevelStroke, SteadyMotion, PathMotion, Waypoint, HingeMotion,
               SlideMotion, LevelLook, LevelPart, LevelSlopeColor, LevelObject, LevelScatter, LevelDab, LevelCharacter,
               LevelCamera, LevelRunningJump, LevelCharacterLook, LevelPlayer, LevelRule, LevelIntent, Level, FixedUp,
               PointUp, AxisUp, LevelLight, LevelFog, LevelWind>;

/// Those that suit the record `root` of a level whose player starts at `spawn`.
[[nodiscard]] PropertyDefaults defaults_for(const Level& level, const PropertyRef& root, const Vec3& spawn);

[[nodiscard]] std::optional<PropertyRef> default_record(const PropertyDefaults& defaults, std::type_index type);

}  // namespace surefoot::editor
