#pragma once

#include <optional>
#include <tuple>
#include <typeindex>
#include <variant>

#include "editor/properties/property.hpp"

namespace surefoot::editor {

/// Only its type is used: a tuple of the variant's alternatives, followed by `Others`.
template <class... Others, class... Kinds>
std::tuple<Kinds..., Others...> tuple_of_kinds_and(const std::variant<Kinds...>& variant);

/// One record of each type. Each field holds its default or, if it has none, a sensible initial value.
using PropertyDefaults =
    decltype(tuple_of_kinds_and<LevelNoise, LevelHeightImage, LevelHole, LevelStroke, SteadyMotion, PathMotion,
                                Waypoint, HingeMotion, SlideMotion, LevelLook, LevelPart, LevelSlopeColor, LevelObject,
                                LevelSurface, LevelScatter, LevelDab, LevelCharacter, LevelCamera, LevelRunningJump,
                                LevelDash, LevelWallJump, LevelCharacterLook, LevelPlayer, LevelRule, LevelIntent,
                                LevelLane, LanePoint, Level, FixedUp, PointUp, AxisUp, LevelLight, LevelFog, LevelWind>(
        LevelShape()));

/// Defaults that suit the record `root`, in a level whose player starts at `spawn`.
[[nodiscard]] PropertyDefaults defaults_for(const Level& level, const PropertyRef& root, const Vec3& spawn);

[[nodiscard]] std::optional<PropertyRef> default_record(const PropertyDefaults& defaults, std::type_index type);

}  // namespace surefoot::editor
