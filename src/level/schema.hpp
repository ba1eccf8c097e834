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

// The fields of the document, in the order in which they are saved. Reading, checking and writing all follow these
// tables, so a new field needs only a line here and, if it has a range, a check in a validate*.cpp.

namespace surefoot::level {

inline constexpr std::size_t max_nesting = 64;
inline constexpr std::size_t max_objects = std::size_t{1} << 20;
inline constexpr std::size_t max_characters = 4096;
/// For rules, waypoints, holes, strokes and names.
inline constexpr std::size_t max_items = std::size_t{1} << 20;
/// The largest coordinate, size or scale. Products of a few such numbers are still far from overflowing.
inline constexpr double max_magnitude = 1e12;
inline constexpr int layer_count = 32;

enum class Presence : bool { optional, required };

template <class Record, class Value>
struct SchemaField {
  constexpr SchemaField(std::string_view key, Value Record::*pointer, Presence how = Presence::optional)
      : name(key), member(pointer), presence(how) {}

  std::string_view name;
  Value Record::*member;
  Presence presence;
};

/// A record's `fields`, and its `type` if it is one of several kinds.
template <class Record>
struct Schema {};

template <class Value>
concept IsRecord = requires {
  Schema<Value>::fields;
};

/// The `names` of an enumeration, in its order.
template <class Enumeration>
struct EnumNames;

/// Whether a record of several kinds may leave out its `type`, to be of the first.
template <class Variant>
inline constexpr bool has_default_type = std::is_same_v<Variant, LevelMotion> || std::is_same_v<Variant, LevelUp>;

template <>
struct Schema<BoxShape> {
  static constexpr std::string_view type = "box";
  static constexpr std::tuple fields{SchemaField{"size", &BoxShape::size, Presence::required},
                                     SchemaField{"center", &BoxShape::center}};
};

template <>
struct Schema<SphereShape> {
  static constexpr std::string_view type = "sphere";
  static constexpr std::tuple fields{SchemaField{"radius", &SphereShape::radius, Presence::required},
                                     SchemaField{"center", &SphereShape::center}};
};

template <>
struct Schema<CapsuleShape> {
  static constexpr std::string_view type = "capsule";
  static constexpr std::tuple fields{SchemaField{"radius", &CapsuleShape::radius, Presence::required},
                                     SchemaField{"height", &CapsuleShape::height, Presence::required},
                                     SchemaField{"center", &CapsuleShape::center}};
};

template <>
struct Schema<MeshShape> {
  static constexpr std::string_view type = "mesh";
  static constexpr std::tuple fields{SchemaField{"vertices", &MeshShape::vertices, Presence::required},
                                     SchemaField{"triangles", &MeshShape::triangles, Presence::required}};
};

template <>
struct Schema<ModelShape> {
  static constexpr std::string_view type = "model";
  static constexpr auto fields = std::make_tuple(SchemaField{"file", &ModelShape::file, Presence::required});
};

template <>
struct Schema<LevelNoise> {
  static constexpr std::tuple fields{
      SchemaField{"seed", &LevelNoise::seed}, SchemaField{"amplitude", &LevelNoise::amplitude, Presence::required},
      SchemaField{"wavelength", &LevelNoise::wavelength, Presence::required},
      SchemaField{"octaves", &LevelNoise::octaves}, SchemaField{"roughness", &LevelNoise::roughness}};
};

template <>
struct Schema<LevelHeightImage> {
  static constexpr std::tuple fields{SchemaField{"file", &LevelHeightImage::file, Presence::required},
                                     SchemaField{"low", &LevelHeightImage::low},
                                     SchemaField{"high", &LevelHeightImage::high, Presence::required}};
};

template <>
struct Schema<LevelHole> {
  static constexpr std::tuple fields{SchemaField{"column", &LevelHole::column, Presence::required},
                                     SchemaField{"row", &LevelHole::row, Presence::required},
                                     SchemaField{"columns", &LevelHole::columns},
                                     SchemaField{"rows", &LevelHole::rows}};
};

template <>
struct Schema<LevelStroke> {
  static constexpr std::tuple fields{SchemaField{"brush", &LevelStroke::brush, Presence::required},
                                     SchemaField{"position", &LevelStroke::position, Presence::required},
                                     SchemaField{"end", &LevelStroke::end},
                                     SchemaField{"radius", &LevelStroke::radius, Presence::required},
                                     SchemaField{"strength", &LevelStroke::strength},
                                     SchemaField{"hardness", &LevelStroke::hardness}};
};

template <>
struct Schema<TerrainShape> {
  static constexpr std::string_view type = "terrain";
  static constexpr std::tuple fields{SchemaField{"columns", &TerrainShape::columns, Presence::required},
                                     SchemaField{"rows", &TerrainShape::rows, Presence::required},
                                     SchemaField{"spacing", &TerrainShape::spacing, Presence::required},
                                     SchemaField{"heights", &TerrainShape::heights},
                                     SchemaField{"noise", &TerrainShape::noise},
                                     SchemaField{"image", &TerrainShape::image},
                                     SchemaField{"holes", &TerrainShape::holes},
                                     SchemaField{"strokes", &TerrainShape::strokes}};
};

template <>
struct Schema<ArcShape> {
  static constexpr std::string_view type = "arc";
  static constexpr std::tuple fields{SchemaField{"tunnel_radius", &ArcShape::tunnel_radius, Presence::required},
                                     SchemaField{"span", &ArcShape::span, Presence::required},
                                     SchemaField{"tube", &ArcShape::tube, Presence::required},
                                     SchemaField{"clearance", &ArcShape::clearance, Presence::required}};
};

template <>
struct Schema<BoxesShape> {
  static constexpr std::string_view type = "boxes";
  static constexpr auto fields = std::make_tuple(SchemaField{"boxes", &BoxesShape::boxes, Presence::required});
};

template <>
struct Schema<SteadyMotion> {
  static constexpr std::string_view type = "steady";
  static constexpr std::tuple fields{SchemaField{"velocity", &SteadyMotion::velocity},
                                     SchemaField{"spin", &SteadyMotion::spin},
                                     SchemaField{"wait", &SteadyMotion::wait}};
};

template <>
struct Schema<Waypoint> {
  static constexpr std::tuple fields{SchemaField{"offset", &Waypoint::offset, Presence::required},
                                     SchemaField{"pause", &Waypoint::pause}};
};

template <>
struct Schema<PathMotion> {
  static constexpr std::string_view type = "path";
  static constexpr std::tuple fields{SchemaField{"speed", &PathMotion::speed, Presence::required},
                                     SchemaField{"pause", &PathMotion::pause},
                                     SchemaField{"repeat", &PathMotion::repeat},
                                     SchemaField{"spin", &PathMotion::spin},
                                     SchemaField{"wait", &PathMotion::wait},
                                     SchemaField{"waypoints", &PathMotion::waypoints, Presence::required}};
};

template <>
struct Schema<HingeMotion> {
  static constexpr std::string_view type = "hinge";
  static constexpr std::tuple fields{
      SchemaField{"angle", &HingeMotion::angle, Presence::required}, SchemaField{"axis", &HingeMotion::axis},
      SchemaField{"time", &HingeMotion::time, Presence::required},
      SchemaField{"close_after", &HingeMotion::close_after}, SchemaField{"wait", &HingeMotion::wait}};
};

template <>
struct Schema<SlideMotion> {
  static constexpr std::string_view type = "slide";
  static constexpr std::tuple fields{SchemaField{"offset", &SlideMotion::offset, Presence::required},
                                     SchemaField{"time", &SlideMotion::time, Presence::required},
                                     SchemaField{"close_after", &SlideMotion::close_after},
                                     SchemaField{"wait", &SlideMotion::wait}};
};

template <>
struct Schema<PosedMotion> {
  static constexpr std::string_view type = "posed";
  static constexpr auto fields = std::make_tuple();
};

template <>
struct Schema<LevelSlopeColor> {
  static constexpr std::tuple fields{SchemaField{"from", &LevelSlopeColor::from, Presence::required},
                                     SchemaField{"color", &LevelSlopeColor::color, Presence::required}};
};

template <>
struct Schema<LevelPart> {
  static constexpr std::tuple fields{SchemaField{"shape", &LevelPart::shape, Presence::required},
                                     SchemaField{"position", &LevelPart::position},
                                     SchemaField{"rotation", &LevelPart::rotation},
                                     SchemaField{"scale", &LevelPart::scale},
                                     SchemaField{"taper", &LevelPart::taper},
                                     SchemaField{"color", &LevelPart::color},
                                     SchemaField{"glow", &LevelPart::glow}};
};

template <>
struct Schema<LevelLook> {
  static constexpr std::tuple fields{
      SchemaField{"shape", &LevelLook::shape},     SchemaField{"scale", &LevelLook::scale},
      SchemaField{"visible", &LevelLook::visible}, SchemaField{"color", &LevelLook::color},
      SchemaField{"glow", &LevelLook::glow},       SchemaField{"sway", &LevelLook::sway},
      SchemaField{"slopes", &LevelLook::slopes},   SchemaField{"parts", &LevelLook::parts}};
};

template <>
struct Schema<LevelCharacterLook> {
  static constexpr std::tuple fields{
      SchemaField{"figure", &LevelCharacterLook::figure}, SchemaField{"color", &LevelCharacterLook::color},
      SchemaField{"accent", &LevelCharacterLook::accent}, SchemaField{"skin", &LevelCharacterLook::skin}};
};

template <>
struct Schema<LevelLight> {
  static constexpr std::tuple fields{
      SchemaField{"direction", &LevelLight::direction}, SchemaField{"sun", &LevelLight::sun},
      SchemaField{"ambient", &LevelLight::ambient},     SchemaField{"sky", &LevelLight::sky},
      SchemaField{"horizon", &LevelLight::horizon},     SchemaField{"shadows", &LevelLight::shadows}};
};

template <>
struct Schema<LevelFog> {
  static constexpr std::tuple fields{SchemaField{"distance", &LevelFog::distance},
                                     SchemaField{"color", &LevelFog::color}};
};

template <>
struct Schema<LevelWind> {
  static constexpr std::tuple fields{SchemaField{"direction", &LevelWind::direction},
                                     SchemaField{"strength", &LevelWind::strength}};
};

template <>
struct Schema<LevelDab> {
  static constexpr std::tuple fields{
      SchemaField{"position", &LevelDab::position, Presence::required}, SchemaField{"end", &LevelDab::end},
      SchemaField{"radius", &LevelDab::radius, Presence::required}, SchemaField{"erase", &LevelDab::erase}};
};

template <>
struct Schema<LevelScatter> {
  static constexpr std::tuple fields{SchemaField{"name", &LevelScatter::name},
                                     SchemaField{"on", &LevelScatter::on},
                                     SchemaField{"seed", &LevelScatter::seed},
                                     SchemaField{"density", &LevelScatter::density, Presence::required},
                                     SchemaField{"min_size", &LevelScatter::min_size},
                                     SchemaField{"max_size", &LevelScatter::max_size},
                                     SchemaField{"max_slope", &LevelScatter::max_slope},
                                     SchemaField{"lean", &LevelScatter::lean},
                                     SchemaField{"look", &LevelScatter::look},
                                     SchemaField{"everywhere", &LevelScatter::everywhere},
                                     SchemaField{"dabs", &LevelScatter::dabs}};
};

template <>
struct Schema<LevelObject> {
  static constexpr std::tuple fields{
      SchemaField{"name", &LevelObject::name},
      SchemaField{"role", &LevelObject::role},
      SchemaField{"shape", &LevelObject::shape, Presence::required},
      SchemaField{"position", &LevelObject::position},
      SchemaField{"rotation", &LevelObject::rotation},
      SchemaField{"scale", &LevelObject::scale},
      SchemaField{"layers", &LevelObject::layers},
      SchemaField{"hollow", &LevelObject::hollow},
      SchemaField{"one_way", &LevelObject::one_way},
      SchemaField{"probed", &LevelObject::probed},
      SchemaField{"motion", &LevelObject::motion},
      SchemaField{"near_miss", &LevelObject::near_miss},
      SchemaField{"needs", &LevelObject::needs},
      SchemaField{"spawn", &LevelObject::spawn},
      SchemaField{"look", &LevelObject::look},
  };
};

template <>
struct Schema<LevelCamera> {
  static constexpr std::tuple fields{
      SchemaField{"distance", &LevelCamera::distance},
      SchemaField{"pivot_share", &LevelCamera::pivot_share},
      SchemaField{"min_pitch", &LevelCamera::min_pitch},
      SchemaField{"max_pitch", &LevelCamera::max_pitch},
      SchemaField{"field_of_view", &LevelCamera::field_of_view},
      SchemaField{"near_distance", &LevelCamera::near_distance},
      SchemaField{"ease_out_time", &LevelCamera::ease_out_time},
      SchemaField{"rise_time", &LevelCamera::rise_time},
      SchemaField{"max_lag", &LevelCamera::max_lag},
      SchemaField{"thin_size", &LevelCamera::thin_size},
      SchemaField{"thin_layers", &LevelCamera::thin_layers},
      SchemaField{"collides_with", &LevelCamera::collides_with},
  };
};

template <>
struct Schema<LevelRunningJump> {
  static constexpr std::tuple fields{SchemaField{"up", &LevelRunningJump::up, Presence::required},
                                     SchemaField{"forward", &LevelRunningJump::forward, Presence::required},
                                     SchemaField{"scale", &LevelRunningJump::scale}};
};

/// The fields for the rows of the settings table from `First` up to, but not including, `End`.
template <std::size_t First, std::size_t End>
constexpr auto setting_fields() {
  const auto field = []<class Row>(Row) {
    return SchemaField{Row::info.name, Row::template member_of<LevelCharacter>};
  };
  return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    return std::tuple{field(SettingRow<First + Index>())...};
  }
  (std::make_index_sequence<End - First>());
}

/// A character's name is its key in the document, not a field.
template <>
struct Schema<LevelCharacter> {
  /// "running_jump" is saved before the row of this index.
  static constexpr std::size_t split = setting_index("speed_unit");
  static constexpr auto fields = std::tuple_cat(
      std::make_tuple(SchemaField{"mover", &LevelCharacter::mover}), setting_fields<0, split>(),
      std::make_tuple(SchemaField{"running_jump", &LevelCharacter::running_jump}),
      setting_fields<split, setting_count>(),
      std::tuple{SchemaField{"collides_with", &LevelCharacter::collides_with},
                 SchemaField{"hit_shape", &LevelCharacter::hit_shape}, SchemaField{"reach", &LevelCharacter::reach},
                 SchemaField{"camera", &LevelCharacter::camera}, SchemaField{"look", &LevelCharacter::look}});
};

template <>
struct Schema<LevelPlayer> {
  static constexpr std::tuple fields{
      SchemaField{"character", &LevelPlayer::character}, SchemaField{"position", &LevelPlayer::position},
      SchemaField{"velocity", &LevelPlayer::velocity}, SchemaField{"facing", &LevelPlayer::facing}};
};

template <>
struct Schema<FixedUp> {
  static constexpr std::string_view type = "fixed";
  static constexpr auto fields = std::make_tuple(SchemaField{"direction", &FixedUp::direction, Presence::required});
};

template <>
struct Schema<PointUp> {
  static constexpr std::string_view type = "point";
  static constexpr std::tuple fields{SchemaField{"center", &PointUp::center}, SchemaField{"inside", &PointUp::inside}};
};

template <>
struct Schema<AxisUp> {
  static constexpr std::string_view type = "axis";
  static constexpr std::tuple fields{SchemaField{"direction", &AxisUp::direction, Presence::required},
                                     SchemaField{"center", &AxisUp::center}, SchemaField{"inside", &AxisUp::inside}};
};

template <>
struct Schema<LevelRule> {
  static constexpr std::tuple fields{SchemaField{"on", &LevelRule::on, Presence::required},
                                     SchemaField{"object", &LevelRule::object},
                                     SchemaField{"needs", &LevelRule::needs},
                                     SchemaField{"points", &LevelRule::points},
                                     SchemaField{"open", &LevelRule::open},
                                     SchemaField{"close", &LevelRule::close},
                                     SchemaField{"start", &LevelRule::start},
                                     SchemaField{"stop", &LevelRule::stop},
                                     SchemaField{"swap", &LevelRule::swap},
                                     SchemaField{"respawn", &LevelRule::respawn}};
};

template <>
struct Schema<LevelIntent> {
  static constexpr std::tuple fields{
      SchemaField{"rule", &LevelIntent::rule, Presence::required}, SchemaField{"object", &LevelIntent::object},
      SchemaField{"position", &LevelIntent::position}, SchemaField{"radius", &LevelIntent::radius},
      SchemaField{"reason", &LevelIntent::reason}};
};

template <>
struct Schema<Level> {
  static constexpr std::tuple fields{SchemaField{"title", &Level::title},
                                     SchemaField{"instructions", &Level::instructions},
                                     SchemaField{"tick_rate", &Level::tick_rate},
                                     SchemaField{"kill_y", &Level::kill_y},
                                     SchemaField{"up", &Level::up},
                                     SchemaField{"light", &Level::light},
                                     SchemaField{"fog", &Level::fog},
                                     SchemaField{"wind", &Level::wind},
                                     SchemaField{"characters", &Level::characters},
                                     SchemaField{"player", &Level::player},
                                     SchemaField{"objects", &Level::objects},
                                     SchemaField{"scatter", &Level::scatter},
                                     SchemaField{"rules", &Level::rules},
                                     SchemaField{"intended", &Level::intended}};
};

template <>
struct EnumNames<FigureKind> {
  static constexpr std::array<std::string_view, 3> names{"biped", "rabbit", "mount"};
};

template <>
struct EnumNames<Role> {
  static constexpr std::array<std::string_view, 6> names{"solid", "trigger", "pickup", "hazard", "goal", "checkpoint"};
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
  static constexpr std::array<std::string_view, 15> names{"jumped",    "landed", "ceiling",    "stuck",  "respawn",
                                                          "crushed",   "enter",  "exit",       "pickup", "hit",
                                                          "near_miss", "goal",   "checkpoint", "use",    "swap"};
};

template <class Enumeration>
constexpr std::string_view enum_name(Enumeration choice) {
  return EnumNames<Enumeration>::names[static_cast<std::size_t>(choice)];
}

/// Calls `visit(name, value, need)` for each field of a record.
template <class Record, class Visit>
void for_each_field(Record& record, const Visit& visit) {
  std::apply([&](const auto&... field) { (visit(field.name, record.*field.member, field.presence), ...); },
             Schema<std::remove_const_t<Record>>::fields);
}

}  // namespace surefoot::level
