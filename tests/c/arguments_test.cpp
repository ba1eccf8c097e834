#include <fstream>
#include <set>
#include <string>

#include "c/archive.hpp"
#include "c/argument_mutator.hpp"

namespace surefoot::tests {
namespace arguments_test {

/// Arguments that are right, with every field that can be read in use.
struct Arguments : CFixture {
  Arguments() {
    EXPECT_OK(surefoot_character_settings_for_height(1.8, SUREFOOT_MOVER_PROBES, &probes));
    probes.running_jump_up = 0.1;
    probes.has_braking_time = probes.has_air_drag = probes.has_dash = probes.has_wall_jump = true;
    surefoot_snapshot gone{};
    EXPECT_OK(surefoot_snapshot_create(&gone));
    EXPECT_OK(surefoot_snapshot_destroy(gone));
    mutator.stale_id = gone.id;
    mutator.scratch_id = scratch.id;
    mutator.level_id = level.id;
    mutator.optional = {&filter,    &maybe_transform, &maybe_options, &maybe_object, &pickup, &maybe_index,
                        &hit_shape, &archive,         &query_filter,  &maybe_count,  nullptr};
  }

  ArgumentMutator mutator;
  Archive archive;
  surefoot_character_settings probes = sized<surefoot_character_settings>();
  surefoot_vec3 up{0, 1, 0};
  double wide_corners[9]{0, 0, 0, 0, 0, 1, 1, 0, 0};
  surefoot_shape ball = sized<surefoot_shape>({.kind = SUREFOOT_SHAPE_SPHERE, .sphere = {{}, 1}});
  surefoot_capsule capsule{{}, up, 0.5};
  surefoot_capsule hit_shape = capsule;
  surefoot_shape pill = sized<surefoot_shape>({.kind = SUREFOOT_SHAPE_CAPSULE, .capsule = capsule});
  surefoot_shape arc = sized<surefoot_shape>({.kind = SUREFOOT_SHAPE_ARC, .arc = {3, 90, 0.2, 0.5}});
  surefoot_stroke stroke = sized<surefoot_stroke>({.has_end = true, .radius = 1});
  surefoot_input input = sized<surefoot_input>({.has_facing = true});
  surefoot_pose pose{.height = 1.8};
  surefoot_camera_target target = sized<surefoot_camera_target>({.height = 1.8});
  surefoot_surface surface = sized<surefoot_surface>();
  surefoot_timed_move shove{up, 0.1};
  surefoot_drive_request drive{.has_height = true};
  surefoot_filter filter{SUREFOOT_ALL_LAYERS};
  surefoot_query_filter query_filter = sized<surefoot_query_filter>({.layers = SUREFOOT_ALL_LAYERS});
  surefoot_transform transform{}, maybe_transform{};
  surefoot_movement movement{};
  surefoot_object_options options = sized<surefoot_object_options>(), maybe_options = options;

  surefoot_object object{}, maybe_object{};
  uint32_t index = 0, maybe_index = 0;
  size_t count = 0, maybe_count = 0;
  double speed = 0;
  bool flag = false;
  char text[8]{};
  surefoot_triangle triangle{};
  surefoot_hit hit{};
  surefoot_event event{};
  surefoot_contact contact{};
  surefoot_leg leg{};
  surefoot_vec3 bulge{};
  surefoot_hash hash{};
  surefoot_view view = sized<surefoot_view>();
  surefoot_character_state body = sized<surefoot_character_state>();
  surefoot_game_state progress = sized<surefoot_game_state>();
  surefoot_game_object game_object = sized<surefoot_game_object>();
};

struct Calls : Arguments {
  std::set<std::string> made;

// What is made takes the place of the fixture's own, and so is destroyed at the end.
#define CALL(function, ...) \
  (made.insert("surefoot_" #function), mutator.call("surefoot_" #function, surefoot_##function, __VA_ARGS__))

  void shapes() {
    CALL(mesh_get_triangle, mesh, 0, &triangle, &flag);
    CALL(mesh_get_triangles, mesh, &triangle, 1, &count);
    CALL(mesh_destroy, mesh);
    CALL(mesh_create, corners, 3, indices, 1, &mesh);
    CALL(mesh_destroy, mesh);
    CALL(mesh_create_from_doubles, wide_corners, 3, indices, 1, &mesh);
    CALL(mesh_destroy, mesh);
    const char* const name = "stone";
    const uint16_t first = 0;
    const surefoot_mesh_materials materials{&name, 1, &first};
    CALL(mesh_create_with_materials, wide_corners, 3, indices, 1, &materials, &mesh);
    CALL(mesh_get_material, mesh, 0, text, sizeof text, &count);
    CALL(mesh_destroy, mesh);
    const auto buffers = sized<surefoot_mesh_buffers>({.index_size = 4,
                                                       .positions = corners,
                                                       .vertex_count = 3,
                                                       .stride = 12,
                                                       .indices = indices,
                                                       .triangle_count = 1});
    mutator.optional.insert(&materials);
    CALL(mesh_create_from_buffers, &buffers, &materials, &mesh);
    mutator.optional.erase(&materials);
    CALL(mesh_destroy, mesh);
    const double tetrahedron[]{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
    CALL(mesh_create_hull, tetrahedron, 4, &mesh);
    CALL(mesh_destroy, mesh);
    CALL(mesh_create_cylinder, 1, 2, &mesh);
    CALL(mesh_destroy, mesh);
    CALL(mesh_create_ramp, {1, 1, 1}, &mesh);
    CALL(mesh_destroy, mesh);
    CALL(mesh_create_stairs, {1, 1, 1}, 3, &mesh);
    CALL(mesh_destroy, mesh);
    CALL(mesh_load, SOURCE "/examples/arch.gltf", &mesh);
    CALL(terrain_apply, terrain, &stroke);
    CALL(terrain_get_triangle, terrain, 0, &triangle, &flag);
    CALL(terrain_get_triangles, terrain, &triangle, 1, &count);
    CALL(terrain_destroy, terrain);
    CALL(terrain_create, 2, 2, 1, corners, &terrain);
  }

  void worlds() {
    for (const surefoot_shape* shape : {&slab, &std::as_const(ball), &std::as_const(pill)}) {
      CALL(world_add, world, shape, &maybe_transform, &maybe_options, &maybe_object);
    }
    CALL(world_add_volume, world, SUREFOOT_VOLUME_WATER, &slab.box, &maybe_transform, &maybe_options, &maybe_object);
    CALL(world_get_volumes, world, &object, 1, &count);
    CALL(world_get_volume_kind, world, floor, &index);
    CALL(world_get_surface, world, floor, &surface);
    CALL(world_set_surface, world, floor, &surface);
    CALL(world_set_material, world, floor, "ice");
    CALL(world_get_material, world, floor, 0, text, sizeof text, &count);
    CALL(world_optimize, world);
    CALL(world_get_transform, world, floor, &transform);
    CALL(world_set_transform, world, floor, &transform);
    CALL(world_set_shape, world, floor, &slab);
    CALL(world_get_options, world, floor, &options);
    CALL(world_set_options, world, floor, &options);
    CALL(world_get_triangle, world, floor, 0, &triangle, &flag);
    CALL(world_next_tick, world);
    CALL(world_move_to, world, floor, &transform);
    CALL(world_set_movement, world, floor, &movement);
    CALL(world_cast_ray, world, up, up, &filter, &hit);
    CALL(world_cast, world, &capsule, up, &filter, &hit);
    CALL(world_overlap, world, &capsule, &filter, &hit, 1, &count);
    CALL(world_closest_point, world, up, 10, &filter, &hit);
    CALL(world_object_at, world, up, &filter, &object);
    CALL(query_cast_ray, world, up, up, &query_filter, &hit);
    CALL(query_cast, world, &slab, up, &query_filter, &hit);
    CALL(query_cast_ray_all, world, up, up, &query_filter, &hit, 1, &count);
    CALL(query_cast_all, world, &pill, up, &query_filter, &hit, 1, &count);
    CALL(query_overlap, world, &ball, &query_filter, &hit, 1, &count);
    CALL(query_closest_point, world, up, 10, &query_filter, &hit);
    CALL(query_object_at, world, up, &query_filter, &object);
    CALL(world_remove, world, floor);
    const surefoot_world first = world;
    CALL(world_clone, first, &world);
    CALL(world_destroy, first);
    CALL(world_destroy, world);
    CALL(world_create, &world);
  }

  void characters() {
    CALL(character_settings_for_height, 1.8, SUREFOOT_MOVER_CAPSULE, &settings);
    CALL(character_place, character, world, &origin, scratch);
    CALL(character_get_settings, character, &settings);
    CALL(character_set_settings, character, &probes);
    CALL(character_set_velocity, character, up);
    CALL(character_set_filter, character, &query_filter);
    CALL(character_set_kill_axis, character, up);
    CALL(character_get_ground_pitch, character, world, &speed);
    surefoot_stop stop{};
    CALL(character_why_stopped, character, world, &stop);
    CALL(stop_describe, &stop, text, sizeof text, &count);
    CALL(character_keep_sweeps, character, true);
    const auto scene = sized<surefoot_debug_scene>({.world = world, .has_region = true});
    surefoot_debug_line line{};
    surefoot_debug_triangle face{};
    CALL(debug_draw, &scene, &line, 1, &count, &face, 1, &maybe_count);
    CALL(character_set_up, character, up);
    CALL(character_set_spawn, character, up);
    CALL(character_step, character, world, &input, dt, scratch);
    CALL(character_move, character, world, up, dt, scratch);
    CALL(character_drive, character, world, &drive, dt, scratch);
    CALL(character_teleport, character, world, up, scratch);
    CALL(character_launch, character, up);
    CALL(character_jump, character, 1);
    CALL(character_start_move, character, &shove);
    CALL(character_get_mode_name, character, text, sizeof text, &count);
    CALL(character_get_event_speeds, character, &speed, 1, &count);
    CALL(character_get_state, character, &body);
    CALL(character_get_events, character, &event, 1, &count);
    CALL(character_get_contacts, character, &contact, 1, &count);
    CALL(character_get_legs, character, &leg, 1, &count);
    CALL(character_get_leg_bulges, character, &bulge, 1, &count);
    CALL(character_save, character, snapshot);
    CALL(character_restore, character, snapshot);
    CALL(character_destroy, character);
    CALL(character_create, world, &probes, &origin, &character);
  }

  void modes() {
    const auto definition = sized<surefoot_mode_definition>({.name = "idle", .state_size = sizeof speed});
    surefoot_mode mode{};
    CALL(mode_create, &definition, &mode);
    CALL(character_set_modes, character, &mode, 1);
    CALL(character_get_mode_state, character, "idle", &speed, sizeof speed);
    CALL(level_set_modes, level, &mode, 1);
    CALL(mode_destroy, mode);
  }

  void sensors_and_watchers() {
    CALL(sensors_add, sensors, &arc, &maybe_transform, &pickup, &maybe_index);
    CALL(sensors_replace, sensors, 1, &ball, &maybe_transform, &pickup);
    CALL(sensors_set_needs, sensors, 1, indices, 1);
    CALL(sensors_optimize, sensors);
    CALL(sensors_get_transform, sensors, 0, &transform);
    CALL(sensors_set_transform, sensors, 0, &transform);
    CALL(sensors_next_tick, sensors);
    CALL(sensors_move_to, sensors, 0, &transform);
    CALL(sensors_set_movement, sensors, 0, &movement);
    surefoot_sensor_hit sensor_hit{};
    CALL(sensors_cast_ray, sensors, up, up, 1, &sensor_hit);
    CALL(sensors_cast_ray_all, sensors, up, up, 1, &sensor_hit, 1, &count);
    CALL(sensors_overlap, sensors, &ball, 1, &index, 1, &count);
    CALL(sensors_get_ids, sensors, &index, 1, &count);
    CALL(watcher_set_layers, watcher, 1);
    CALL(watcher_sweep, watcher, character, &hit_shape);
    CALL(watcher_next, watcher, &event, &flag);
    CALL(watcher_is_inside, watcher, 1, &flag);
    CALL(watcher_holds, watcher, 1, &flag);
    CALL(watcher_is_on, watcher, 1, &flag);
    CALL(watcher_set_held, watcher, 1, true);
    CALL(watcher_set_on, watcher, 1, true);
    CALL(watcher_forget, watcher, 1);
    CALL(watcher_cancel_passes, watcher);
    CALL(watcher_save, watcher, snapshot);
    CALL(watcher_restore, watcher, snapshot);
    CALL(watcher_destroy, watcher);
    CALL(sensors_remove, sensors, 1);
    CALL(sensors_destroy, sensors);
    CALL(sensors_create, &sensors);
    CALL(watcher_create, sensors, &watcher);
  }

  void cameras() {
    CALL(camera_settings_for_height, 1.8, &camera_settings);
    CALL(camera_settings_first_person, 1.8, &camera_settings);
    CALL(camera_get_settings, camera, &camera_settings);
    CALL(camera_set_settings, camera, &camera_settings);
    CALL(camera_set_filter, camera, &query_filter);
    CALL(camera_cut, camera, {1, 0, 0}, 10);
    CALL(camera_follow, camera, world, &pose, 1, 1, dt, &view);
    CALL(camera_follow_at, camera, world, &pose, 0.5, 1, 1, dt, &view);
    CALL(camera_follow_target, camera, world, &target, 1, 1, dt, &view);
    CALL(camera_save, camera, snapshot);
    CALL(camera_restore, camera, snapshot);
    CALL(camera_destroy, camera);
    CALL(camera_create, &camera_settings, &camera);
  }

  void games() {
    CALL(game_keep_sweeps, game, true);
    input.jump = true;
    CALL(game_tick, game, &input);
    CALL(game_get_event_name, game, 0, text, sizeof text, &count);
    CALL(game_get_state, game, &progress);
    surefoot_sensors its_sensors{};
    uint32_t its_object = 0;
    CALL(game_get_sensors, game, &its_sensors);
    CALL(game_get_sensor_object, game, 0, &its_object);
    CALL(game_get_camera_settings, game, &camera_settings);
    CALL(game_get_pose, game, 0.5, &pose);
    CALL(game_get_camera_target, game, 0.5, &target);
    CALL(game_get_object, game, 0, 0.5, &game_object);
    CALL(game_find, game, "coin", &index);
    CALL(game_get_object_name, game, 0, text, sizeof text, &count);
    CALL(game_get_character_name, game, text, sizeof text, &count);
    CALL(game_get_hash, game, &hash);
    CALL(game_save, game, snapshot);
    CALL(game_restore, game, snapshot);
    const surefoot_game first = game;
    CALL(game_clone, first, &game);
    CALL(game_destroy, first);
    CALL(game_destroy, game);
    CALL(game_start, level, &game);
  }

  void file_sources() {
    surefoot_files files{};
    CALL(files_create, read_from_archive, nullptr, &archive, &files);
    CALL(mesh_list_files, files, "slab.obj", text, sizeof text, &count);
    CALL(mesh_destroy, mesh);
    CALL(mesh_load_from, files, "porch.gltf", &mesh);
    CALL(mesh_get_trigger_count, mesh, &index);
    CALL(mesh_get_trigger_name, mesh, 0, text, sizeof text, &count);
    surefoot_mesh hull{};
    CALL(mesh_create_from_trigger, mesh, 0, &hull);
    CALL(mesh_destroy, hull);
    CALL(level_set_files, level, files);
    CALL(level_list_files, level, text, sizeof text, &count);
    surefoot_level slab_level{};
    CALL(level_load_from, files, "slab.obj", &slab_level);
    CALL(level_destroy, slab_level);
    CALL(files_destroy, files);
  }

  /// These go last, since the mutator borrows the handles of the level and the scratch.
  void levels_and_scratches() {
    CALL(level_set_spawn, level, up);
    CALL(world_destroy, world);
    CALL(level_build_world, level, &world);
    CALL(snapshot_destroy, snapshot);
    CALL(snapshot_create, &snapshot);
    CALL(scratch_destroy, scratch);
    CALL(scratch_create, 1, &scratch);
    CALL(level_destroy, level);
    CALL(level_load, SOURCE "/examples/yard.level.json", &level);
    CALL(level_destroy, level);
    CALL(level_parse, small_level.data(), small_level.size(), "small.level.json", &level);
  }
};

TEST(CApi, RefusesANullStaleOrNanArgumentInEveryPlaceOfEveryFunction) {
  Calls calls;
  calls.shapes();
  calls.worlds();
  calls.characters();
  calls.modes();
  calls.sensors_and_watchers();
  calls.cameras();
  calls.games();
  calls.file_sources();
  calls.levels_and_scratches();

  std::set<std::string> exported;
  std::ifstream list(SOURCE "/bindings/c/exports.txt");
  for (std::string name; list >> name;) exported.insert(name);
  // These cannot fail.
  calls.made.insert({"surefoot_debug_color", "surefoot_error_code", "surefoot_error_text", "surefoot_event_name",
                     "surefoot_version"});
  // This works only while there are no handles, and allocator_test.cpp gives it wrong arguments then.
  calls.made.insert("surefoot_set_allocator");
  // These work only inside a callback, and modes_test.cpp gives them wrong arguments there.
  calls.made.insert({"surefoot_mode_tick_get_carried", "surefoot_mode_tick_get_touched"});
  EXPECT_EQ(calls.made, exported);
}

TEST(CApi, NamesTheFunctionTheArgumentAndTheCause) {
  CFixture fixture;
  const auto text_after = [](surefoot_status status) { return status == SUREFOOT_OK ? "" : surefoot_error_text(); };
  EXPECT_STREQ(text_after(surefoot_world_create(nullptr)), "surefoot_world_create: world: is null");
  EXPECT_STREQ(text_after(surefoot_world_optimize({fixture.mesh.id})),
               "surefoot_world_optimize: world: is a handle of the kind mesh");
  EXPECT_STREQ(text_after(surefoot_character_step(fixture.character, fixture.world, &fixture.run, 0, fixture.scratch)),
               "surefoot_character_step: dt: must be above 0");
  fixture.settings.radius = 5;
  EXPECT_STREQ(text_after(surefoot_character_set_settings(fixture.character, &fixture.settings)),
               "surefoot_character_set_settings: radius: must be above 0 and at most half the height");

  surefoot_level level{};
  EXPECT_EQ(surefoot_level_load("nowhere.level.json", &level), SUREFOOT_ERROR_FILE);
  EXPECT_STREQ(surefoot_error_text(), "surefoot_level_load: nowhere.level.json: no such file");
  EXPECT_EQ(level.id, 0U);
}

TEST(CApi, CutsALongErrorBetweenCharacters) {
  std::string name;
  for (int letter = 0; letter < 600; ++letter) name += "\xc3\xa9";
  for (const char* start : {"", "x"}) {
    surefoot_level level{};
    ASSERT_EQ(surefoot_level_load((start + name).c_str(), &level), SUREFOOT_ERROR_FILE);
    EXPECT_NE(std::string_view(surefoot_error_text()).back(), '\xc3');
  }
}

TEST(CApi, RefusesNumbersInArraysAndCountsThatAreOutOfRange) {
  const CFixture fixture;
  const float with_nan[9]{0, std::numeric_limits<float>::quiet_NaN()};
  const uint32_t beyond[3]{0, 1, 3};
  surefoot_mesh mesh{};
  surefoot_terrain terrain{};
  bool flag = false;
  EXPECT_EQ(surefoot_mesh_create(with_nan, 3, CFixture::indices, 1, &mesh), SUREFOOT_ERROR_VALUE);
  EXPECT_EQ(surefoot_mesh_create(CFixture::corners, 3, beyond, 1, &mesh), SUREFOOT_ERROR_VALUE);
  EXPECT_EQ(surefoot_mesh_create(CFixture::corners, SIZE_MAX, CFixture::indices, 1, &mesh), SUREFOOT_ERROR_VALUE);
  EXPECT_EQ(surefoot_mesh_create(CFixture::corners, 3, CFixture::indices, SIZE_MAX, &mesh), SUREFOOT_ERROR_VALUE);
  EXPECT_EQ(surefoot_terrain_create(2, 2, 1, with_nan, &terrain), SUREFOOT_ERROR_VALUE);
  EXPECT_EQ(surefoot_terrain_create(UINT32_MAX, UINT32_MAX, 1, with_nan, &terrain), SUREFOOT_ERROR_VALUE);
  EXPECT_EQ(surefoot_watcher_holds(fixture.watcher, 1, &flag), SUREFOOT_ERROR_STALE);
  const auto unknown = sized<surefoot_shape>({.kind = 99});
  EXPECT_EQ(surefoot_world_add(fixture.world, &unknown, nullptr, nullptr, nullptr), SUREFOOT_ERROR_VALUE);
  EXPECT_STREQ(surefoot_event_name(99), "unknown");
}

}  // namespace arguments_test
}  // namespace surefoot::tests
