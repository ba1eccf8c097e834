#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <variant>

#include "surefoot/level.hpp"

// The fields of the document, in the order in which they are saved. Reading, checking and writing all follow these
// tables, so a new field needs only a line here and, if it has a range, a check in a validate*.cpp.

namespace surefoot::level {

inline constexpr std::size_t max_file_bytes = std::size_t{1} << 30;
inline constexpr std::size_t max_nesting = 64;
inline constexpr std::size_t max_objects = std::size_t{1} << 20;
inline constexpr std::size_t max_characters = 4096;
/// For rules, waypoints, holes, strokes and names.
inline constexpr std::size_t max_items = std::size_t{1} << 20;
/// The largest coordinate, size or scale. Products of a few such numbers are still far from overflowing.
inline constexpr double max_magnitude = 1e12;
inline constexpr int layer_count = 32;

enum class Need : bool { optional, required };

template <class Record, class Value>
struct Field {
  constexpr Field(std::string_view key, Value Record::*place, Need how = Need::optional)
      : name(key), member(place), need(how) {}

  std::string_view name;
  Value Record::*member;
  Need need;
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
struct Choices;

/// Whether a record of several kinds may leave out its `type`, to be of the first.
template <class Variant>
inline constexpr bool has_default_type = std::is_same_v<Variant, LevelMotion> || std::is_same_v<Variant, LevelUp>;

template <>
struct Schema<BoxShape> {
  static constexpr std::string_view type = "box";
  static constexpr std::tuple fields{Field{"size", &BoxShape::size, Need::required},
                                     Field{"center", &BoxShape::center}};
};

template <>
struct Schema<SphereShape> {
  static constexpr std::string_view type = "sphere";
  static constexpr std::tuple fields{Field{"radius", &SphereShape::radius, Need::required},
                                     Field{"center", &SphereShape::center}};
};

template <>
struct Schema<CapsuleShape> {
  static constexpr std::string_view type = "capsule";
  static constexpr std::tuple fields{Field{"radius", &CapsuleShape::radius, Need::required},
                                     Field{"height", &CapsuleShape::height, Need::required},
                                     Field{"center", &CapsuleShape::center}};
};

template <>
struct Schema<MeshShape> {
  static constexpr std::string_view type = "mesh";
  static constexpr std::tuple fields{Field{"vertices", &MeshShape::vertices, Need::required},
                                     Field{"triangles", &MeshShape::triangles, Need::required}};
};

template <>
struct Schema<ModelShape> {
  static constexpr std::string_view type = "model";
  static constexpr auto fields = std::make_tuple(Field{"file", &ModelShape::file, Need::required});
};

template <>
struct Schema<LevelNoise> {
  static constexpr std::tuple fields{
      Field{"seed", &LevelNoise::seed}, Field{"amplitude", &LevelNoise::amplitude, Need::required},
      Field{"wavelength", &LevelNoise::wavelength, Need::required}, Field{"octaves", &LevelNoise::octaves},
      Field{"roughness", &LevelNoise::roughness}};
};

template <>
struct Schema<LevelHeightImage> {
  static constexpr std::tuple fields{Field{"file", &LevelHeightImage::file, Need::required},
                                     Field{"low", &LevelHeightImage::low},
                                     Field{"high", &LevelHeightImage::high, Need::required}};
};

template <>
struct Schema<LevelHole> {
  static constexpr std::tuple fields{Field{"column", &LevelHole::column, Need::required},
                                     Field{"row", &LevelHole::row, Need::required},
                                     Field{"columns", &LevelHole::columns}, Field{"rows", &LevelHole::rows}};
};

template <>
struct Schema<LevelStroke> {
  static constexpr std::tuple fields{Field{"brush", &LevelStroke::brush, Need::required},
                                     Field{"position", &LevelStroke::position, Need::required},
                                     Field{"end", &LevelStroke::end},
                                     Field{"radius", &LevelStroke::radius, Need::required},
                                     Field{"strength", &LevelStroke::strength},
                                     Field{"hardness", &LevelStroke::hardness}};
};

template <>
struct Schema<TerrainShape> {
  static constexpr std::string_view type = "terrain";
  static constexpr std::tuple fields{Field{"columns", &TerrainShape::columns, Need::required},
                                     Field{"rows", &TerrainShape::rows, Need::required},
                                     Field{"spacing", &TerrainShape::spacing, Need::required},
                                     Field{"heights", &TerrainShape::heights},
                                     Field{"noise", &TerrainShape::noise},
                                     Field{"image", &TerrainShape::image},
                                     Field{"holes", &TerrainShape::holes},
                                     Field{"strokes", &TerrainShape::strokes}};
};

template <>
struct Schema<ArcShape> {
  static constexpr std::string_view type = "arc";
  static constexpr std::tuple fields{
      Field{"tunnel_radius", &ArcShape::tunnel_radius, Need::required}, Field{"span", &ArcShape::span, Need::required},
      Field{"tube", &ArcShape::tube, Need::required}, Field{"clearance", &ArcShape::clearance, Need::required}};
};

template <>
struct Schema<BoxesShape> {
  static constexpr std::string_view type = "boxes";
  static constexpr auto fields = std::make_tuple(Field{"boxes", &BoxesShape::boxes, Need::required});
};

template <>
struct Schema<SteadyMotion> {
  static constexpr std::string_view type = "steady";
  static constexpr std::tuple fields{Field{"velocity", &SteadyMotion::velocity}, Field{"spin", &SteadyMotion::spin},
                                     Field{"wait", &SteadyMotion::wait}};
};

template <>
struct Schema<Waypoint> {
  static constexpr std::tuple fields{Field{"offset", &Waypoint::offset, Need::required},
                                     Field{"pause", &Waypoint::pause}};
};

template <>
struct Schema<PathMotion> {
  static constexpr std::string_view type = "path";
  static constexpr std::tuple fields{Field{"speed", &PathMotion::speed, Need::required},
                                     Field{"pause", &PathMotion::pause},
                                     Field{"repeat", &PathMotion::repeat},
                                     Field{"spin", &PathMotion::spin},
                                     Field{"wait", &PathMotion::wait},
                                     Field{"waypoints", &PathMotion::waypoints, Need::required}};
};

template <>
struct Schema<HingeMotion> {
  static constexpr std::string_view type = "hinge";
  static constexpr std::tuple fields{
      Field{"angle", &HingeMotion::angle, Need::required}, Field{"axis", &HingeMotion::axis},
      Field{"time", &HingeMotion::time, Need::required}, Field{"close_after", &HingeMotion::close_after},
      Field{"wait", &HingeMotion::wait}};
};

template <>
struct Schema<SlideMotion> {
  static constexpr std::string_view type = "slide";
  static constexpr std::tuple fields{
      Field{"offset", &SlideMotion::offset, Need::required}, Field{"time", &SlideMotion::time, Need::required},
      Field{"close_after", &SlideMotion::close_after}, Field{"wait", &SlideMotion::wait}};
};

template <>
struct Schema<PosedMotion> {
  static constexpr std::string_view type = "posed";
  static constexpr auto fields = std::make_tuple();
};

template <>
struct Schema<LevelSlopeColor> {
  static constexpr std::tuple fields{Field{"from", &LevelSlopeColor::from, Need::required},
                                     Field{"color", &LevelSlopeColor::color, Need::required}};
};

template <>
struct Schema<LevelPart> {
  static constexpr std::tuple fields{Field{"shape", &LevelPart::shape, Need::required},
                                     Field{"position", &LevelPart::position},
                                     Field{"rotation", &LevelPart::rotation},
                                     Field{"scale", &LevelPart::scale},
                                     Field{"taper", &LevelPart::taper},
                                     Field{"color", &LevelPart::color},
                                     Field{"glow", &LevelPart::glow}};
};

template <>
struct Schema<LevelLook> {
  static constexpr std::tuple fields{Field{"shape", &LevelLook::shape},     Field{"scale", &LevelLook::scale},
                                     Field{"visible", &LevelLook::visible}, Field{"color", &LevelLook::color},
                                     Field{"glow", &LevelLook::glow},       Field{"sway", &LevelLook::sway},
                                     Field{"slopes", &LevelLook::slopes},   Field{"parts", &LevelLook::parts}};
};

template <>
struct Schema<LevelCharacterLook> {
  static constexpr std::tuple fields{
      Field{"figure", &LevelCharacterLook::figure}, Field{"color", &LevelCharacterLook::color},
      Field{"accent", &LevelCharacterLook::accent}, Field{"skin", &LevelCharacterLook::skin}};
};

template <>
struct Schema<LevelLight> {
  static constexpr std::tuple fields{
      Field{"direction", &LevelLight::direction}, Field{"sun", &LevelLight::sun},
      Field{"ambient", &LevelLight::ambient},     Field{"sky", &LevelLight::sky},
      Field{"horizon", &LevelLight::horizon},     Field{"shadows", &LevelLight::shadows}};
};

template <>
struct Schema<LevelFog> {
  static constexpr std::tuple fields{Field{"distance", &LevelFog::distance}, Field{"color", &LevelFog::color}};
};

template <>
struct Schema<LevelWind> {
  static constexpr std::tuple fields{Field{"direction", &LevelWind::direction},
                                     Field{"strength", &LevelWind::strength}};
};

template <>
struct Schema<LevelDab> {
  static constexpr std::tuple fields{Field{"position", &LevelDab::position, Need::required},
                                     Field{"end", &LevelDab::end}, Field{"radius", &LevelDab::radius, Need::required},
                                     Field{"erase", &LevelDab::erase}};
};

template <>
struct Schema<LevelScatter> {
  static constexpr std::tuple fields{Field{"name", &LevelScatter::name},
                                     Field{"on", &LevelScatter::on},
                                     Field{"seed", &LevelScatter::seed},
                                     Field{"density", &LevelScatter::density, Need::required},
                                     Field{"min_size", &LevelScatter::min_size},
                                     Field{"max_size", &LevelScatter::max_size},
                                     Field{"max_slope", &LevelScatter::max_slope},
                                     Field{"lean", &LevelScatter::lean},
                                     Field{"look", &LevelScatter::look},
                                     Field{"everywhere", &LevelScatter::everywhere},
                                     Field{"dabs", &LevelScatter::dabs}};
};

template <>
struct Schema<LevelObject> {
  static constexpr std::tuple fields{
      Field{"name", &LevelObject::name},
      Field{"role", &LevelObject::role},
      Field{"shape", &LevelObject::shape, Need::required},
      Field{"position", &LevelObject::position},
      Field{"rotation", &LevelObject::rotation},
      Field{"scale", &LevelObject::scale},
      Field{"layers", &LevelObject::layers},
      Field{"hollow", &LevelObject::hollow},
      Field{"one_way", &LevelObject::one_way},
      Field{"probed", &LevelObject::probed},
      Field{"motion", &LevelObject::motion},
      Field{"near_miss", &LevelObject::near_miss},
      Field{"needs", &LevelObject::needs},
      Field{"spawn", &LevelObject::spawn},
      Field{"look", &LevelObject::look},
  };
};

template <>
struct Schema<LevelCamera> {
  static constexpr std::tuple fields{
      Field{"distance", &LevelCamera::distance},
      Field{"pivot_share", &LevelCamera::pivot_share},
      Field{"min_pitch", &LevelCamera::min_pitch},
      Field{"max_pitch", &LevelCamera::max_pitch},
      Field{"field_of_view", &LevelCamera::field_of_view},
      Field{"near_distance", &LevelCamera::near_distance},
      Field{"ease_out_time", &LevelCamera::ease_out_time},
      Field{"rise_time", &LevelCamera::rise_time},
      Field{"max_lag", &LevelCamera::max_lag},
      Field{"thin_size", &LevelCamera::thin_size},
      Field{"thin_layers", &LevelCamera::thin_layers},
      Field{"collides_with", &LevelCamera::collides_with},
  };
};

template <>
struct Schema<LevelRunningJump> {
  static constexpr std::tuple fields{Field{"up", &LevelRunningJump::up, Need::required},
                                     Field{"forward", &LevelRunningJump::forward, Need::required},
                                     Field{"scale", &LevelRunningJump::scale}};
};

/// A character's name is its key in the document, not a field.
template <>
struct Schema<LevelCharacter> {
  static constexpr std::tuple fields{
      Field{"mover", &LevelCharacter::mover},
      Field{"height", &LevelCharacter::height},
      Field{"half_width", &LevelCharacter::half_width},
      Field{"front", &LevelCharacter::front},
      Field{"back", &LevelCharacter::back},
      Field{"origin_height", &LevelCharacter::origin_height},
      Field{"radius", &LevelCharacter::radius},
      Field{"crouch_height", &LevelCharacter::crouch_height},
      Field{"step_height", &LevelCharacter::step_height},
      Field{"max_slope", &LevelCharacter::max_slope},
      Field{"run_speed", &LevelCharacter::run_speed},
      Field{"walk_speed", &LevelCharacter::walk_speed},
      Field{"crouch_speed", &LevelCharacter::crouch_speed},
      Field{"run_up_time", &LevelCharacter::run_up_time},
      Field{"air_control", &LevelCharacter::air_control},
      Field{"gravity", &LevelCharacter::gravity},
      Field{"max_fall_speed", &LevelCharacter::max_fall_speed},
      Field{"jump_height", &LevelCharacter::jump_height},
      Field{"jump_cut", &LevelCharacter::jump_cut},
      Field{"coyote_time", &LevelCharacter::coyote_time},
      Field{"jump_buffer_time", &LevelCharacter::jump_buffer_time},
      Field{"running_jump", &LevelCharacter::running_jump},
      Field{"speed_unit", &LevelCharacter::speed_unit},
      Field{"probe_factor", &LevelCharacter::probe_factor},
      Field{"grid", &LevelCharacter::grid},
      Field{"kill_y", &LevelCharacter::kill_y},
      Field{"collides_with", &LevelCharacter::collides_with},
      Field{"hit_shape", &LevelCharacter::hit_shape},
      Field{"reach", &LevelCharacter::reach},
      Field{"camera", &LevelCharacter::camera},
      Field{"look", &LevelCharacter::look},
  };
};

template <>
struct Schema<LevelPlayer> {
  static constexpr std::tuple fields{Field{"character", &LevelPlayer::character},
                                     Field{"position", &LevelPlayer::position},
                                     Field{"velocity", &LevelPlayer::velocity}, Field{"facing", &LevelPlayer::facing}};
};

template <>
struct Schema<FixedUp> {
  static constexpr std::string_view type = "fixed";
  static constexpr auto fields = std::make_tuple(Field{"direction", &FixedUp::direction, Need::required});
};

template <>
struct Schema<PointUp> {
  static constexpr std::string_view type = "point";
  static constexpr std::tuple fields{Field{"center", &PointUp::center}, Field{"inside", &PointUp::inside}};
};

template <>
struct Schema<AxisUp> {
  static constexpr std::string_view type = "axis";
  static constexpr std::tuple fields{Field{"direction", &AxisUp::direction, Need::required},
                                     Field{"center", &AxisUp::center}, Field{"inside", &AxisUp::inside}};
};

template <>
struct Schema<LevelRule> {
  static constexpr std::tuple fields{Field{"on", &LevelRule::on, Need::required},
                                     Field{"object", &LevelRule::object},
                                     Field{"needs", &LevelRule::needs},
                                     Field{"points", &LevelRule::points},
                                     Field{"open", &LevelRule::open},
                                     Field{"close", &LevelRule::close},
                                     Field{"start", &LevelRule::start},
                                     Field{"stop", &LevelRule::stop},
                                     Field{"swap", &LevelRule::swap},
                                     Field{"respawn", &LevelRule::respawn}};
};

template <>
struct Schema<LevelIntent> {
  static constexpr std::tuple fields{Field{"rule", &LevelIntent::rule, Need::required},
                                     Field{"object", &LevelIntent::object}, Field{"position", &LevelIntent::position},
                                     Field{"radius", &LevelIntent::radius}, Field{"reason", &LevelIntent::reason}};
};

template <>
struct Schema<Level> {
  static constexpr std::tuple fields{Field{"title", &Level::title},
                                     Field{"instructions", &Level::instructions},
                                     Field{"tick_rate", &Level::tick_rate},
                                     Field{"kill_y", &Level::kill_y},
                                     Field{"up", &Level::up},
                                     Field{"light", &Level::light},
                                     Field{"fog", &Level::fog},
                                     Field{"wind", &Level::wind},
                                     Field{"characters", &Level::characters},
                                     Field{"player", &Level::player},
                                     Field{"objects", &Level::objects},
                                     Field{"scatter", &Level::scatter},
                                     Field{"rules", &Level::rules},
                                     Field{"intended", &Level::intended}};
};

template <>
struct Choices<FigureKind> {
  static constexpr std::array<std::string_view, 3> names{"biped", "rabbit", "mount"};
};

template <>
struct Choices<Role> {
  static constexpr std::array<std::string_view, 6> names{"solid", "trigger", "pickup", "hazard", "goal", "checkpoint"};
};

template <>
struct Choices<CharacterMover> {
  static constexpr std::array<std::string_view, 2> names{"capsule", "probes"};
};

template <>
struct Choices<Brush> {
  static constexpr std::array<std::string_view, 7> names{"raise", "lower", "smooth", "flatten", "ramp", "cut", "fill"};
};

template <>
struct Choices<Repeat> {
  static constexpr std::array<std::string_view, 3> names{"there_and_back", "loop", "once"};
};

template <>
struct Choices<GameEventType> {
  static constexpr std::array<std::string_view, 15> names{"jumped",    "landed", "ceiling",    "stuck",  "respawn",
                                                          "crushed",   "enter",  "exit",       "pickup", "hit",
                                                          "near_miss", "goal",   "checkpoint", "use",    "swap"};
};

template <class Enumeration>
constexpr std::string_view word_for(Enumeration choice) {
  return Choices<Enumeration>::names[static_cast<std::size_t>(choice)];
}

/// Calls `visit(name, value, need)` for each field of a record.
template <class Record, class Visit>
void for_each_field(Record& record, const Visit& visit) {
  std::apply([&](const auto&... field) { (visit(field.name, record.*field.member, field.need), ...); },
             Schema<std::remove_const_t<Record>>::fields);
}

}  // namespace surefoot::level
