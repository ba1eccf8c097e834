#include "editor/properties/property_info.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include "level/characters.hpp"
#include "surefoot/level.hpp"

namespace surefoot::editor {
namespace {

using enum PropertyUnit;
using PropertyInfoTable = std::map<std::type_index, std::vector<PropertyInfo>>;

PropertyInfo under(std::string_view heading, PropertyInfo info) {
  info.heading = heading;
  return info;
}

void describe_shapes(PropertyInfoTable& table) {
  const PropertyInfo center{"center", "Where its middle is, from the origin of what has the shape.", span};
  table[typeid(BoxShape)] = {{"size", "The whole length of each edge.", size}, center};
  table[typeid(SphereShape)] = {{"radius", "From the middle to the surface.", size}, center};
  table[typeid(CapsuleShape)] = {{"radius", "Half its width.", size},
                                 {"height", "From tip to tip along Y. At least twice the radius.", size},
                                 center};
  table[typeid(MeshShape)] = {{"vertices", "The corners that the triangles share.", span},
                              {"triangles", "Three vertices each, counted from 0.", amount}};
  table[typeid(CylinderShape)] = {{"radius", "Half its width.", size}, {"height", "From end to end along Y.", size}};
  table[typeid(HullShape)] = {{"points", "At least four. The solid is the least convex one that holds them.", span}};
  const PropertyInfo flight{"size", "Its width, its rise, and its run towards +Z.", size};
  table[typeid(RampShape)] = {flight};
  table[typeid(StairsShape)] = {flight, {"steps", "How many treads it has.", amount}};
  table[typeid(ModelShape)] = {{"file", "A .glb, .gltf or .obj file, from the level's folder."}};
  table[typeid(BoxesShape)] = {{"boxes", "They are placed, moved and named as one solid."}};
  table[typeid(ArcShape)] = {{"tunnel_radius", "That of the tunnel along Z on whose wall it lies.", size},
                             {"span", "How many degrees of the tunnel's wall it covers.", angle},
                             {"tube", "Half its thickness along the tunnel.", size},
                             {"clearance", "The height above the wall at which a player clears it.", size}};
}

void describe_terrain(PropertyInfoTable& table) {
  table[typeid(TerrainShape)] = {
      {"columns", "How many samples there are along X.", amount},
      {"rows", "How many samples there are along Z.", amount},
      {"spacing", "From one sample to the next.", size},
      {"heights", "A height for each sample, row after row. It takes the place of noise or an image.", span, "none"},
      {"noise", "Rolling hills. They take the place of heights or an image.", plain, "none"},
      {"image", "Heights from a grey picture. It takes the place of heights or noise.", plain, "none"},
      {"holes", "Rectangles of cells that are left out."},
      {"strokes", "What the brushes have done, in order."},
      {"lanes", "Whether the level's lanes shape it."},
      {"stitch", "Bends its outer edge to meet the terrains that it borders, so that no crack opens."}};
  table[typeid(LevelLane)] = {
      {"name", "What the outliner and messages call it."},
      {"bank_width", "Over what distance the floor blends into the ground beside it.", size, "half the width"},
      {"bank_height", "The ground beside the floor is raised to at least this height above it.", size},
      {"bare", "The share of the floor's width that scatter keeps off, from 0 to 1.", share},
      {"points", "The curve runs through them in order."},
      {"strokes", "What the brushes have done on top of it, in order."}};
  table[typeid(LanePoint)] = {{"position", "The middle of the floor.", span},
                              {"width", "Of the floor, from bank to bank.", size},
                              {"ledge", "How far the floor steps up at this point, or down if negative.", span}};
  table[typeid(LevelNoise)] = {{"seed", "Each number gives other hills.", amount},
                               {"amplitude", "How high the hills rise.", size},
                               {"wavelength", "How far apart the largest hills are.", size},
                               {"octaves", "How many ever finer layers of bumps there are.", amount},
                               {"roughness", "How high each layer is, as a share of the one before.", share}};
  table[typeid(LevelHeightImage)] = {
      {"file", "A grey PNG or 16-bit RAW with one pixel for each sample, from the level's folder."},
      {"low", "The height of black.", span},
      {"high", "The height of white.", span}};
  table[typeid(LevelHole)] = {{"column", "Its first cell along X, from 0.", amount},
                              {"row", "Its first cell along Z, from 0.", amount},
                              {"columns", "How many cells it spans along X.", amount},
                              {"rows", "How many cells it spans along Z.", amount}};
  table[typeid(LevelStroke)] = {
      {"brush", "What it does to the ground. Cut makes a hole, and fill closes one."},
      {"position", "Its middle, in the terrain's own space. Flatten and ramp start from this height.", span},
      {"end", "Stretches it along a line to here. A ramp needs it.", span, "none"},
      {"radius", "How far it reaches.", size},
      {"strength", "A height for raise and lower. For the others, a share of the way from 0 to 1.", amount},
      {"hardness", "The share of the radius that gets the whole strength.", share}};
}

void describe_motions(PropertyInfoTable& table) {
  const PropertyInfo spin{"spin", "Degrees a second, along the axis that it turns about.", angle};
  const PropertyInfo wait{"wait", "It stands still until a rule starts it."};
  const PropertyInfo shut{"wait", "It stays shut until a rule opens it."};
  const PropertyInfo swing{"time", "The seconds that it takes to open or to close.", seconds};
  const PropertyInfo close{"close_after", "The seconds that it stays open.", seconds, "never"};
  table[typeid(SteadyMotion)] = {{"velocity", "How far it goes in a second, for ever.", span}, spin, wait};
  table[typeid(PathMotion)] = {{"speed", "How far it goes in a second.", size},
                               {"pause", "The seconds that it stays at its own position, each time.", seconds},
                               {"repeat", "What it does at the last waypoint."},
                               spin,
                               wait,
                               {"waypoints", "It goes from its position through these, in straight lines."}};
  table[typeid(Waypoint)] = {{"offset", "From the object's position, in the world's axes.", span},
                             {"pause", "The seconds that the object stays here.", seconds}};
  table[typeid(HingeMotion)] = {{"angle", "Degrees from shut to open, about the object's position.", angle},
                                {"axis", "The direction of the hinge."},
                                swing,
                                close,
                                shut};
  table[typeid(SlideMotion)] = {{"offset", "From shut to open, in the world's axes.", span}, swing, close, shut};
}

void describe_objects(PropertyInfoTable& table) {
  const PropertyInfo rotation{"rotation", "Degrees about X, Y and Z.", angle};
  table[typeid(LevelObject)] = {
      {"group", "The objects of one group are selected and moved together."},
      {"name", "What rules call it. They follow when it is changed."},
      {"role",
       "A solid blocks. A trigger tells rules who enters, a pickup is taken once, a hazard hits, a goal is to be "
       "reached, and a checkpoint is where the player starts again. A ladder is climbed by pushing towards its -Z "
       "side, "
       "and water is swum in."},
      {"shape", "What blocks or is touched. It is drawn too, unless the look has a shape."},
      {"position", "Where its origin is. Y is up.", span},
      rotation,
      {"scale", "Never 0, and a negative part mirrors. A round shape has one scale on all axes."},
      {"layers", "A character is blocked only by the layers that it collides with."},
      {"hollow", "Makes a closed mesh a shell that a body may be inside."},
      {"one_way", "It blocks only from above."},
      {"probed", "Whether a character with probes feels it."},
      {"surface", "What it is like to stand on: ice, mud or a belt."},
      {"motion", "Steady drifts or spins, a path has waypoints, hinge and slide are doors, and posed is left to code.",
       plain, "none"},
      {"near_miss", "The width of the band beyond touching in which a pass is a near miss.", size, "none"},
      {"needs", "The pickups without which the goal is not reached.", plain, {}, NameTarget::pickup},
      {"spawn", "Where the player starts again.", span, "its position"},
      {"look", "How it is drawn. Nothing here changes how it plays."}};
  table[typeid(LevelSurface)] = {
      {"grip", "Multiplies how hard a body speeds up and brakes on it. Ice is about 0.1, and slides down slopes.",
       amount},
      {"speed_scale", "Multiplies how fast a body walks and runs on it. Mud is about 0.5.", amount},
      {"velocity", "Makes it a belt that carries a body so far in a second, in the world's axes.", span},
      {"material", "A name that the game can read, as for footsteps. It takes the place of a model's own materials."}};
  table[typeid(LevelLook)] = {
      {"shape", "Is drawn in place of the real shape.", plain, "the usual"},
      {"scale", "On top of the object's scale."},
      {"visible", "Whether the game draws it."},
      {"color", "It multiplies a model's own colors.", plain, "the usual"},
      {"glow", "How much it shows without light, from 0 to 1.", share, "the usual"},
      {"sway", "How far its top leans in a wind of strength 1, as a share of its height.", share, "the usual"},
      {"slopes", "The colors of terrain, from the flattest to the steepest."},
      {"parts", "More shapes that are drawn, and collide with nothing."}};
  table[typeid(LevelSlopeColor)] = {{"from", "Ground that is at least so many degrees steep has the color.", angle},
                                    {"color", "The color of such ground."}};
  table[typeid(LevelPart)] = {{"shape", "What is drawn."},
                              {"position", "From the origin of what has the look.", span},
                              rotation,
                              {"scale", "It may squash a sphere."},
                              {"taper", "The width of its top as a share of what it would be.", amount},
                              {"color", "The color of this part.", plain, "the look's"},
                              {"glow", "How much it shows without light, from 0 to 1.", share, "the look's"}};
}

void describe_scatter(PropertyInfoTable& table) {
  table[typeid(LevelScatter)] = {
      {"name", "What the outliner and messages call it."},
      {"on", "The solid that the copies stand on.", plain, "any solid", NameTarget::ground},
      {"seed", "Each number puts the copies in other places."},
      {"density", "How many copies there are on a square of side 1.", amount},
      {"min_size", "The least that a copy is scaled by. For grass, its height.", amount, "the usual"},
      {"max_size", "The most that a copy is scaled by. For grass, its height.", amount, "the usual"},
      {"max_slope", "The steepest ground that they stand on, in degrees.", angle},
      {"lean", "From 0, upright, to 1, at right angles to the ground.", share},
      {"look", "What is copied. With no shape or parts, a tuft of grass."},
      {"everywhere", "Whether it covers the ground that no dab holds."},
      {"dabs", "Where the brush has been. The last dab that holds a place decides."}};
  table[typeid(LevelDab)] = {{"position", "Its middle, in the world.", span},
                             {"end", "Stretches it along a line to here.", span, "none"},
                             {"radius", "How far it reaches.", size},
                             {"erase", "It clears the ground in place of covering it."}};
}

PropertyUnit property_unit(SettingUnit unit) {
  switch (unit) {
    case SettingUnit::coordinate:
      return span;
    case SettingUnit::seconds:
      return seconds;
    case SettingUnit::degrees:
      return angle;
    case SettingUnit::fraction:
      return share;
    case SettingUnit::count:
      return amount;
    case SettingUnit::length:
    case SettingUnit::speed:
    case SettingUnit::acceleration:
      break;
  }
  return size;
}

std::vector<PropertyInfo> with_character_settings(const std::vector<PropertyInfo>& others) {
  std::vector<PropertyInfo> all;
  for_each_setting([&]<class Row>(Row) {
    all.push_back({Row::info.name, Row::info.help, property_unit(Row::info.unit)});
  });
  const auto row = [&](std::string_view name) -> PropertyInfo& { return all.at(setting_index(name)); };
  row("height").heading = "Body";
  row("run_speed").heading = "Running";
  row("air_control").heading = "Jumping";
  row("climb_speed").heading = "Abilities";
  row("speed_unit").heading = "Probes";
  row("kill_y").heading = "In the level";
  row("kill_y").absent = "the level's";
  row("heading").absent = "turns";
  row("max_fall_speed").absent = "no limit";
  all.insert(all.end(), others.begin(), others.end());
  return all;
}

void describe_characters(PropertyInfoTable& table) {
  table[typeid(LevelCharacter)] = with_character_settings(
      {{"name", "What the player and rules call it. They follow when it is changed."},
       {"body", "A capsule, or a flat-bottomed box that stands level on ledges and may be long."},
       {"mover", "A body that slides along what it meets, or a console game's box that feels its way with probes."},
       {"dash", "A burst of speed, on the ground or in the air, with no gravity.", plain, "none"},
       {"wall_jump", "Sliding down a wall, and jumping off it.", plain, "none"},
       {"modes", "The names of the game's own movement modes that it has, in order of priority.", plain, "all"},
       {"running_jump", "A jump from a run that cannot be steered.", plain, "none"},
       {"collides_with", "The layers whose objects block it."},
       {"senses", "The layers whose sensors it sets off."},
       {"hit_shape", "What sensors test in place of the body. Its center is measured from the feet.", plain,
        "the body"},
       {"reach", "How far beyond the body it can use things.", size},
       {"camera", "The camera that follows it."},
       {"look", "Its figure and colors."}});
  table[typeid(LevelDash)] = {
      {"distance", "How far it goes.", size},
      {"time", "The seconds that it takes.", seconds},
      {"cooldown", "The seconds from the start of one dash until the next may start.", seconds}};
  table[typeid(LevelWallJump)] = {{"speed", "How fast the jump leaves the wall.", size},
                                  {"slide_speed", "The fastest fall of a body that presses on a wall.", size}};
  table[typeid(LevelRunningJump)] = {{"up", "The rise in the first tick.", size},
                                     {"forward", "The way forward in each tick, for each unit of speed.", size},
                                     {"scale", "Multiplies both.", amount}};
  table[typeid(LevelCharacterLook)] = {{"figure", "What is drawn. A mount has four legs and a rider."},
                                       {"color", "Of the clothes or the coat.", plain, "the usual"},
                                       {"accent", "Of the cap and scarf, or the rider's clothes.", plain, "the usual"},
                                       {"skin", "Of the face and hands.", plain, "the usual"}};
  table[typeid(LevelCamera)] = {
      {"first_person", "It looks through the eyes, and smooths only steps. The other defaults follow."},
      {"distance", "How far behind the body it is. At 0 it looks through the eyes.", size},
      {"pivot_share", "What it looks at, as a share of the body's height, from 0.1 to 0.9.", share},
      {"min_pitch", "How far it can look up, in degrees below 0.", angle},
      {"max_pitch", "How far it can look down, in degrees.", angle},
      {"field_of_view", "Degrees from the bottom of the picture to the top.", angle},
      {"near_distance", "Nothing nearer to the eye is drawn.", size},
      {"ease_out_time", "The seconds in which it draws back after a wall has pushed it in.", seconds},
      {"rise_time", "The seconds in which it follows the body up and down.", seconds},
      {"max_lag", "How far it may trail above or below its place.", size},
      {"thin_size", "Objects that are no wider than this may come between it and the body.", size},
      {"thin_layers", "Objects on these layers may come between it and the body."},
      {"collides_with", "The layers whose objects it stays out of."}};
  table[typeid(LevelPlayer)] = {{"character", "Who is played.", plain, "the only one", NameTarget::character},
                                {"position", "Where the feet start.", span, "a place to stand"},
                                {"velocity", "How fast the body moves at the start, in the world's axes.", span},
                                {"facing", "Degrees about the up direction: 0 is +Z and 90 is +X.", angle}};
}

void describe_rules(PropertyInfoTable& table) {
  table[typeid(LevelRule)] = {
      under("When", {"on", "The event that sets the rule off, each time that it happens."}),
      {"object", "What it must happen with.", plain, "anything", NameTarget::event_source},
      {"trigger", "The name of one of the triggers in that model.", plain, "any"},
      {"needs", "The pickups without which the rule does nothing.", plain, {}, NameTarget::pickup},
      under("Then", {"points", "Is added to the score.", plain, "none"}),
      {"open", "The door that opens.", plain, "nothing", NameTarget::door},
      {"close", "The door that closes.", plain, "nothing", NameTarget::door},
      {"start", "The moving object that sets off. Tick its wait, or it moves from the beginning.", plain, "nothing",
       NameTarget::platform},
      {"stop", "The moving object that halts.", plain, "nothing", NameTarget::platform},
      {"swap", "The character that the player becomes.", plain, "nobody", NameTarget::character},
      {"launch", "The velocity that the player is given, in the world's axes.", span, "none"},
      {"respawn", "Sends the player back to the last checkpoint, or to the start."}};
  table[typeid(LevelIntent)] = {
      {"rule", "The sort of finding that is meant, and so is no problem.", plain, {}, NameTarget::check},
      {"object", "What the finding is about.", plain, "anything", NameTarget::object},
      {"position", "It covers only the findings about this place.", span, "anywhere"},
      {"radius", "How far from the position a finding may be.", size, "any"},
      {"jump", "It covers only leaks that the player must jump to reach."},
      {"reason", "Why it is meant, for whoever reads the report.", plain, "none"}};
}

void describe_settings(PropertyInfoTable& table) {
  table[typeid(Level)] = {
      {"title", "What the level is called."},
      {"instructions", "A line that tells the player what to do."},
      {"tick_rate", "How many times a second the game moves on.", amount},
      {"kill_y", "A body that falls below this height respawns.", span, "under the level"},
      {"up", "Fixed is the same everywhere, point makes a planet, and axis makes a tube.", plain, "+Y"},
      {"light", "The sun and the sky."},
      {"fog", "What hides the distance."},
      {"wind", "What sways grass and trees."}};
  const PropertyInfo inside{"inside", "Up is towards it in place of away from it."};
  table[typeid(FixedUp)] = {{"direction", "Which way is up."}};
  table[typeid(PointUp)] = {{"center", "Up is away from this point.", span}, inside};
  table[typeid(AxisUp)] = {
      {"direction", "Along the line that up is away from."}, {"center", "A point of that line.", span}, inside};
  table[typeid(LevelLight)] = {{"direction", "Towards the sun.", plain, "the usual"},
                               {"sun", "The color of sunlight.", plain, "the usual"},
                               {"ambient", "The color of the light in the shade.", plain, "the usual"},
                               {"sky", "The color overhead.", plain, "the usual"},
                               {"horizon", "The color of the low sky.", plain, "the usual"},
                               {"shadows", "Whether the sun casts them."}};
  table[typeid(LevelFog)] = {{"distance", "Where it hides half of what is behind it.", size, "the usual"},
                             {"color", "The color that far things fade to.", plain, "the horizon's"}};
  table[typeid(LevelWind)] = {{"direction", "Where it blows to.", plain, "the usual"},
                              {"strength", "From 0 to 10, where 1 is a good breeze.", amount, "the usual"}};
}

PropertyInfoTable all_property_info() {
  PropertyInfoTable table;
  for (const auto add : {describe_shapes, describe_terrain, describe_motions, describe_objects, describe_scatter,
                         describe_characters, describe_rules, describe_settings}) {
    add(table);
  }
  return table;
}

}  // namespace

const PropertyInfo& property_info(std::type_index record, std::string_view key) {
  static const PropertyInfoTable table = all_property_info();
  static const PropertyInfo none;
  const auto infos = table.find(record);
  if (infos == table.end()) return none;
  const auto info = std::ranges::find_if(infos->second, [&](const PropertyInfo& each) { return each.key == key; });
  return info == infos->second.end() ? none : *info;
}

}  // namespace surefoot::editor
