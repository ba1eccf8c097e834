#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

#include "character/settings_table.hpp"
#include "surefoot/level.hpp"

// The fields of the document, in the order in which they are saved. Reading, validation, writing, the level hash and
// the editor's inspector all follow these tables. A new field needs an entry here and, if it has a range, a check in a
// validate*.cpp.

namespace surefoot::level {

inline constexpr std::size_t max_nesting = 64;
inline constexpr std::size_t max_objects = std::size_t{1} << 20;
inline constexpr std::size_t max_characters = 4096;
/// Of all the lanes together.
inline constexpr std::size_t max_lane_points = 16384;
/// For rules, waypoints, holes, strokes and names.
inline constexpr std::size_t max_items = std::size_t{1} << 20;
/// The largest coordinate, size or scale. Products of a few such numbers are still far from overflowing.
inline constexpr double max_magnitude = 1e12;
inline constexpr int layer_count = 32;

enum class Presence : bool { optional, required };

template <class Record, class Value>
struct SchemaField {
  std::string_view name;
  Value Record::*member;
  Presence presence;
};

template <class Record, class Value>
constexpr SchemaField<Record, Value> required(std::string_view name, Value Record::*member) {
  return {name, member, Presence::required};
}

template <class Record, class Value>
constexpr SchemaField<Record, Value> optional(std::string_view name, Value Record::*member) {
  return {name, member, Presence::optional};
}

/// A record's `fields`. An alternative of a variant also has the `type` that selects it in the document.
template <class Record>
struct Schema {};

template <class Value>
concept IsRecord = requires {
  Schema<Value>::fields;
};

/// The `names` of an enumeration, in its order.
template <class Enumeration>
struct EnumNames;

/// Whether the document may leave out the `type` of a variant, which then selects the first alternative.
template <class Variant>
inline constexpr bool has_default_type = std::is_same_v<Variant, LevelMotion> || std::is_same_v<Variant, LevelUp>;

template <>
struct Schema<BoxShape> {
  static constexpr std::string_view type = "box";
  static constexpr std::tuple fields{required("size", &BoxShape::size), optional("center", &BoxShape::center)};
};

template <>
struct Schema<SphereShape> {
  static constexpr std::string_view type = "sphere";
  static constexpr std::tuple fields{required("radius", &SphereShape::radius),
                                     optional("center", &SphereShape::center)};
};

template <>
struct Schema<CapsuleShape> {
  static constexpr std::string_view type = "capsule";
  static constexpr std::tuple fields{required("radius", &CapsuleShape::radius),
                                     required("height", &CapsuleShape::height),
                                     optional("center", &CapsuleShape::center)};
};

template <>
struct Schema<MeshShape> {
  static constexpr std::string_view type = "mesh";
  static constexpr std::tuple fields{required("vertices", &MeshShape::vertices),
                                     required("triangles", &MeshShape::triangles)};
};

template <>
struct Schema<ModelShape> {
  static constexpr std::string_view type = "model";
  static constexpr auto fields = std::make_tuple(required("file", &ModelShape::file));
};

template <>
struct Schema<LevelNoise> {
  static constexpr std::tuple fields{optional("seed", &LevelNoise::seed), required("amplitude", &LevelNoise::amplitude),
                                     required("wavelength", &LevelNoise::wavelength),
                                     optional("octaves", &LevelNoise::octaves),
                                     optional("roughness", &LevelNoise::roughness)};
};

template <>
struct Schema<LevelHeightImage> {
  static constexpr std::tuple fields{required("file", &LevelHeightImage::file), optional("low", &LevelHeightImage::low),
                                     required("high", &LevelHeightImage::high)};
};

template <>
struct Schema<LevelHole> {
  static constexpr std::tuple fields{required("column", &LevelHole::column), required("row", &LevelHole::row),
                                     optional("columns", &LevelHole::columns), optional("rows", &LevelHole::rows)};
};

template <>
struct Schema<LevelStroke> {
  static constexpr std::tuple fields{
      required("brush", &LevelStroke::brush),       required("position", &LevelStroke::position),
      optional("end", &LevelStroke::end),           required("radius", &LevelStroke::radius),
      optional("strength", &LevelStroke::strength), optional("hardness", &LevelStroke::hardness)};
};

template <>
struct Schema<TerrainShape> {
  static constexpr std::string_view type = "terrain";
  static constexpr std::tuple fields{
      required("columns", &TerrainShape::columns), required("rows", &TerrainShape::rows),
      required("spacing", &TerrainShape::spacing), optional("heights", &TerrainShape::heights),
      optional("noise", &TerrainShape::noise),     optional("image", &TerrainShape::image),
      optional("holes", &TerrainShape::holes),     optional("strokes", &TerrainShape::strokes),
      optional("lanes", &TerrainShape::lanes),     optional("stitch", &TerrainShape::stitch)};
};

template <>
struct Schema<LanePoint> {
  static constexpr std::tuple fields{required("position", &LanePoint::position), required("width", &LanePoint::width),
                                     optional("ledge", &LanePoint::ledge)};
};

template <>
struct Schema<LevelLane> {
  static constexpr std::tuple fields{optional("name", &LevelLane::name),
                                     optional("bank_width", &LevelLane::bank_width),
                                     optional("bank_height", &LevelLane::bank_height),
                                     optional("bare", &LevelLane::bare),
                                     required("points", &LevelLane::points),
                                     optional("strokes", &LevelLane::strokes)};
};

template <>
struct Schema<ArcShape> {
  static constexpr std::string_view type = "arc";
  static constexpr std::tuple fields{required("tunnel_radius", &ArcShape::tunnel_radius),
                                     required("span", &ArcShape::span), required("tube", &ArcShape::tube),
                                     required("clearance", &ArcShape::clearance)};
};

template <>
struct Schema<BoxesShape> {
  static constexpr std::string_view type = "boxes";
  static constexpr auto fields = std::make_tuple(required("boxes", &BoxesShape::boxes));
};

template <>
struct Schema<CylinderShape> {
  static constexpr std::string_view type = "cylinder";
  static constexpr std::tuple fields{required("radius", &CylinderShape::radius),
                                     required("height", &CylinderShape::height)};
};

template <>
struct Schema<HullShape> {
  static constexpr std::string_view type = "hull";
  static constexpr auto fields = std::make_tuple(required("points", &HullShape::points));
};

template <>
struct Schema<RampShape> {
  static constexpr std::string_view type = "ramp";
  static constexpr auto fields = std::make_tuple(required("size", &RampShape::size));
};

template <>
struct Schema<StairsShape> {
  static constexpr std::string_view type = "stairs";
  static constexpr std::tuple fields{required("size", &StairsShape::size), required("steps", &StairsShape::steps)};
};

template <>
struct Schema<SteadyMotion> {
  static constexpr std::string_view type = "steady";
  static constexpr std::tuple fields{optional("velocity", &SteadyMotion::velocity),
                                     optional("spin", &SteadyMotion::spin), optional("wait", &SteadyMotion::wait)};
};

template <>
struct Schema<Waypoint> {
  static constexpr std::tuple fields{required("offset", &Waypoint::offset), optional("pause", &Waypoint::pause)};
};

template <>
struct Schema<PathMotion> {
  static constexpr std::string_view type = "path";
  static constexpr std::tuple fields{
      required("speed", &PathMotion::speed),   optional("pause", &PathMotion::pause),
      optional("repeat", &PathMotion::repeat), optional("spin", &PathMotion::spin),
      optional("wait", &PathMotion::wait),     required("waypoints", &PathMotion::waypoints)};
};

template <>
struct Schema<HingeMotion> {
  static constexpr std::string_view type = "hinge";
  static constexpr std::tuple fields{required("angle", &HingeMotion::angle), optional("axis", &HingeMotion::axis),
                                     required("time", &HingeMotion::time),
                                     optional("close_after", &HingeMotion::close_after),
                                     optional("wait", &HingeMotion::wait)};
};

template <>
struct Schema<SlideMotion> {
  static constexpr std::string_view type = "slide";
  static constexpr std::tuple fields{required("offset", &SlideMotion::offset), required("time", &SlideMotion::time),
                                     optional("close_after", &SlideMotion::close_after),
                                     optional("wait", &SlideMotion::wait)};
};

template <>
struct Schema<PosedMotion> {
  static constexpr std::string_view type = "posed";
  static constexpr auto fields = std::make_tuple();
};

template <>
struct Schema<LevelSlopeColor> {
  static constexpr std::tuple fields{required("from", &LevelSlopeColor::from),
                                     required("color", &LevelSlopeColor::color)};
};

template <>
struct Schema<LevelPart> {
  static constexpr std::tuple fields{
      required("shape", &LevelPart::shape),       optional("position", &LevelPart::position),
      optional("rotation", &LevelPart::rotation), optional("scale", &LevelPart::scale),
      optional("taper", &LevelPart::taper),       optional("color", &LevelPart::color),
      optional("glow", &LevelPart::glow)};
};

template <>
struct Schema<LevelLook> {
  static constexpr std::tuple fields{optional("shape", &LevelLook::shape),     optional("scale", &LevelLook::scale),
                                     optional("visible", &LevelLook::visible), optional("color", &LevelLook::color),
                                     optional("glow", &LevelLook::glow),       optional("sway", &LevelLook::sway),
                                     optional("slopes", &LevelLook::slopes),   optional("parts", &LevelLook::parts)};
};

template <>
struct Schema<LevelCharacterLook> {
  static constexpr std::tuple fields{
      optional("figure", &LevelCharacterLook::figure), optional("color", &LevelCharacterLook::color),
      optional("accent", &LevelCharacterLook::accent), optional("skin", &LevelCharacterLook::skin)};
};

template <>
struct Schema<LevelLight> {
  static constexpr std::tuple fields{
      optional("direction", &LevelLight::direction), optional("sun", &LevelLight::sun),
      optional("ambient", &LevelLight::ambient),     optional("sky", &LevelLight::sky),
      optional("horizon", &LevelLight::horizon),     optional("shadows", &LevelLight::shadows)};
};

template <>
struct Schema<LevelFog> {
  static constexpr std::tuple fields{optional("distance", &LevelFog::distance), optional("color", &LevelFog::color)};
};

template <>
struct Schema<LevelWind> {
  static constexpr std::tuple fields{optional("direction", &LevelWind::direction),
                                     optional("strength", &LevelWind::strength)};
};

template <>
struct Schema<LevelDab> {
  static constexpr std::tuple fields{required("position", &LevelDab::position), optional("end", &LevelDab::end),
                                     required("radius", &LevelDab::radius), optional("erase", &LevelDab::erase)};
};

template <>
struct Schema<LevelScatter> {
  static constexpr std::tuple fields{optional("name", &LevelScatter::name),
                                     optional("on", &LevelScatter::on),
                                     optional("seed", &LevelScatter::seed),
                                     required("density", &LevelScatter::density),
                                     optional("min_size", &LevelScatter::min_size),
                                     optional("max_size", &LevelScatter::max_size),
                                     optional("max_slope", &LevelScatter::max_slope),
                                     optional("lean", &LevelScatter::lean),
                                     optional("look", &LevelScatter::look),
                                     optional("everywhere", &LevelScatter::everywhere),
                                     optional("dabs", &LevelScatter::dabs)};
};

template <>
struct Schema<LevelSurface> {
  static constexpr std::tuple fields{
      optional("grip", &LevelSurface::grip), optional("speed_scale", &LevelSurface::speed_scale),
      optional("velocity", &LevelSurface::velocity), optional("material", &LevelSurface::material)};
};

template <>
struct Schema<LevelObject> {
  static constexpr std::tuple fields{
      optional("name", &LevelObject::name),         optional("group", &LevelObject::group),
      optional("role", &LevelObject::role),         required("shape", &LevelObject::shape),
      optional("position", &LevelObject::position), optional("rotation", &LevelObject::rotation),
      optional("scale", &LevelObject::scale),       optional("layers", &LevelObject::layers),
      optional("hollow", &LevelObject::hollow),     optional("one_way", &LevelObject::one_way),
      optional("probed", &LevelObject::probed),     optional("surface", &LevelObject::surface),
      optional("motion", &LevelObject::motion),     optional("near_miss", &LevelObject::near_miss),
      optional("needs", &LevelObject::needs),       optional("spawn", &LevelObject::spawn),
      optional("look", &LevelObject::look)};
};

template <>
struct Schema<LevelCamera> {
  static constexpr std::tuple fields{
      optional("first_person", &LevelCamera::first_person),   optional("distance", &LevelCamera::distance),
      optional("pivot_share", &LevelCamera::pivot_share),     optional("min_pitch", &LevelCamera::min_pitch),
      optional("max_pitch", &LevelCamera::max_pitch),         optional("field_of_view", &LevelCamera::field_of_view),
      optional("near_distance", &LevelCamera::near_distance), optional("ease_out_time", &LevelCamera::ease_out_time),
      optional("rise_time", &LevelCamera::rise_time),         optional("max_lag", &LevelCamera::max_lag),
      optional("thin_size", &LevelCamera::thin_size),         optional("thin_layers", &LevelCamera::thin_layers),
      optional("collides_with", &LevelCamera::collides_with)};
};

template <>
struct Schema<LevelRunningJump> {
  static constexpr std::tuple fields{required("up", &LevelRunningJump::up),
                                     required("forward", &LevelRunningJump::forward),
                                     optional("scale", &LevelRunningJump::scale)};
};

template <>
struct Schema<LevelDash> {
  static constexpr std::tuple fields{optional("distance", &LevelDash::distance), optional("time", &LevelDash::time),
                                     optional("cooldown", &LevelDash::cooldown)};
};

template <>
struct Schema<LevelWallJump> {
  static constexpr std::tuple fields{optional("speed", &LevelWallJump::speed),
                                     optional("slide_speed", &LevelWallJump::slide_speed)};
};

/// The fields for the rows of the settings table from `First` up to, but not including, `End`.
template <std::size_t First, std::size_t End>
constexpr auto setting_fields() {
  const auto field = []<class Row>(Row) { return optional(Row::info.name, Row::template member_of<LevelCharacter>); };
  return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    return std::tuple{field(SettingRow<First + Index>())...};
  }
  (std::make_index_sequence<End - First>());
}

/// A character's name is its key in the document, not a field.
template <>
struct Schema<LevelCharacter> {
  /// The abilities that have several numbers are saved before the row of this index.
  static constexpr std::size_t split = setting_index("speed_unit");
  static constexpr auto fields = std::tuple_cat(
      std::tuple{optional("body", &LevelCharacter::body), optional("mover", &LevelCharacter::mover)},
      setting_fields<0, split>(),
      std::tuple{optional("dash", &LevelCharacter::dash), optional("wall_jump", &LevelCharacter::wall_jump),
                 optional("modes", &LevelCharacter::modes), optional("running_jump", &LevelCharacter::running_jump)},
      setting_fields<split, setting_count>(),
      std::tuple{optional("collides_with", &LevelCharacter::collides_with), optional("senses", &LevelCharacter::senses),
                 optional("hit_shape", &LevelCharacter::hit_shape), optional("reach", &LevelCharacter::reach),
                 optional("camera", &LevelCharacter::camera), optional("look", &LevelCharacter::look)});
};

template <>
struct Schema<LevelPlayer> {
  static constexpr std::tuple fields{
      optional("character", &LevelPlayer::character), optional("position", &LevelPlayer::position),
      optional("velocity", &LevelPlayer::velocity), optional("facing", &LevelPlayer::facing)};
};

template <>
struct Schema<FixedUp> {
  static constexpr std::string_view type = "fixed";
  static constexpr auto fields = std::make_tuple(required("direction", &FixedUp::direction));
};

template <>
struct Schema<PointUp> {
  static constexpr std::string_view type = "point";
  static constexpr std::tuple fields{optional("center", &PointUp::center), optional("inside", &PointUp::inside)};
};

template <>
struct Schema<AxisUp> {
  static constexpr std::string_view type = "axis";
  static constexpr std::tuple fields{required("direction", &AxisUp::direction), optional("center", &AxisUp::center),
                                     optional("inside", &AxisUp::inside)};
};

template <>
struct Schema<LevelRule> {
  static constexpr std::tuple fields{
      required("on", &LevelRule::on),           optional("object", &LevelRule::object),
      optional("trigger", &LevelRule::trigger), optional("needs", &LevelRule::needs),
      optional("points", &LevelRule::points),   optional("open", &LevelRule::open),
      optional("close", &LevelRule::close),     optional("start", &LevelRule::start),
      optional("stop", &LevelRule::stop),       optional("swap", &LevelRule::swap),
      optional("launch", &LevelRule::launch),   optional("respawn", &LevelRule::respawn)};
};

template <>
struct Schema<LevelIntent> {
  static constexpr std::tuple fields{
      required("rule", &LevelIntent::rule),         optional("object", &LevelIntent::object),
      optional("position", &LevelIntent::position), optional("radius", &LevelIntent::radius),
      optional("jump", &LevelIntent::jump),         optional("reason", &LevelIntent::reason)};
};

template <>
struct Schema<Level> {
  static constexpr std::tuple fields{optional("title", &Level::title),
                                     optional("instructions", &Level::instructions),
                                     optional("tick_rate", &Level::tick_rate),
                                     optional("kill_y", &Level::kill_y),
                                     optional("up", &Level::up),
                                     optional("light", &Level::light),
                                     optional("fog", &Level::fog),
                                     optional("wind", &Level::wind),
                                     optional("characters", &Level::characters),
                                     optional("player", &Level::player),
                                     optional("objects", &Level::objects),
                                     optional("lanes", &Level::lanes),
                                     optional("scatter", &Level::scatter),
                                     optional("rules", &Level::rules),
                                     optional("intended", &Level::intended)};
};

template <>
struct EnumNames<FigureKind> {
  static constexpr std::array<std::string_view, 3> names{"biped", "rabbit", "mount"};
};

template <>
struct EnumNames<Role> {
  static constexpr std::array<std::string_view, 8> names{"solid", "trigger",    "pickup", "hazard",
                                                         "goal",  "checkpoint", "ladder", "water"};
};

template <>
struct EnumNames<BodyShape> {
  static constexpr std::array<std::string_view, 2> names{"capsule", "box"};
};

template <>
struct EnumNames<CharacterMover> {
  static constexpr std::array<std::string_view, 2> names{"capsule", "probes"};
};

template <>
struct EnumNames<Brush> {
  static constexpr std::array<std::string_view, 7> names{"raise", "lower", "smooth", "flatten", "ramp", "cut", "fill"};
};

template <>
struct EnumNames<Repeat> {
  static constexpr std::array<std::string_view, 3> names{"there_and_back", "loop", "once"};
};

template <>
struct EnumNames<GameEventType> {
  static constexpr std::array<std::string_view, 16> names{
      "jumped", "landed", "ceiling",   "stuck", "respawn",    "crushed", "enter", "exit",
      "pickup", "hit",    "near_miss", "goal",  "checkpoint", "use",     "swap",  "dashed"};
};

template <class Enumeration>
constexpr std::string_view enum_name(Enumeration choice) {
  return EnumNames<Enumeration>::names[static_cast<std::size_t>(choice)];
}

/// Calls `visit(name, value, presence)` for each field of a record.
template <class Record, class Visit>
void for_each_field(Record& record, const Visit& visit) {
  std::apply([&](const auto&... field) { (visit(field.name, record.*field.member, field.presence), ...); },
             Schema<std::remove_const_t<Record>>::fields);
}

}  // namespace surefoot::level
