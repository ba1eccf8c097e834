# The layers of the source, lowest first. A layer may include
#   - its own headers,
#   - the PUBLIC headers (in include/surefoot) of every layer before it, and
#   - the SHARED headers of the layers that it names in USES, which come before it too, and those that they REEXPORT.
# Any other include stops the compiler with an error that says why. Tests and benchmarks may include anything.
include(${CMAKE_CURRENT_LIST_DIR}/layer_rules.cmake)

surefoot_layer(src/base
  PUBLIC allocator math platform result
  SHARED *)

surefoot_layer(src/collision
  USES base
  PUBLIC mesh shapes simd terrain world
  SHARED boxes capsule_query character_filter collider convex_distance facets gather kernels prefetch_list queries rays rigid_motion
         separating_axes sorted_buffer tick_log world_data bvh/broad_phase bvh/bvh mesh/convex_hull mesh/solids terrain/tile_edits
         terrain/tile_size)

surefoot_layer(src/character
  USES base collision
  PUBLIC character character_settings crowd modes notes stops
  SHARED common/keep_controls locomotion/probe_reach place settings_table)

surefoot_layer(src/sensors
  USES base collision
  PUBLIC passes sensors
  SHARED sensor_bounds)

surefoot_layer(src/debug
  USES base collision sensors
  PUBLIC debug_draw)

surefoot_layer(src/camera
  USES base collision
  PUBLIC camera)

surefoot_layer(src/clock
  USES base
  PUBLIC clock)

surefoot_layer(src/io
  USES base
  PUBLIC file_source
  SHARED *)

surefoot_layer(src/import
  USES base collision io
  PUBLIC height_map model model_looks)

surefoot_layer(src/level
  USES base collision character io
  PUBLIC level level_looks level_motions level_shapes
  SHARED build characters excerpt files lane_curve lane_layer references schema seams shapes terrain_pose validate
  REEXPORTS character/settings_table)

surefoot_layer(src/navigation
  USES base collision
  SHARED a_star_search landing_finder movement_profile nav_graph nav_grid nav_math)

surefoot_layer(src/game
  USES base collision character sensors io level
  PUBLIC find_spawn game game_loop phases recording state_hash trace
  SHARED back_faces inspection motion_track
         recording/files recording/report)

surefoot_layer(src/planner
  USES base io navigation game
  PUBLIC route survey)

surefoot_layer(src/checker
  USES base io level game
  PUBLIC check
  SHARED report/report)

surefoot_layer(src/diff
  USES io game
  PUBLIC diff)

surefoot_layer(bindings
  USES base collision character)

surefoot_layer(apps/viewer
  USES base io level
  SHARED scene/avatar scene/batches scene/hit_shapes scene/mesh_builder scene/mesh_cache scene/mesh_geometry
         scene/outlines scene/render_scene scene/renderable scene/scatter scene/scatter_placer scene/scene_builder
         scene/terrain_mesh
         gameplay/catalog gameplay/input_track gameplay/interrupt gameplay/playable gameplay/playable_level
         gameplay/saving
         # Only because playable_level.hpp, avatar.hpp and scene_builder.hpp include them.
         gameplay/background_planner gameplay/debug_overlay gameplay/ghost gameplay/playthrough scene/character_rigs
         scene/mode_poses scene/motion_marks
         render/gl_object render/render_target render/renderer
         window/display window/imgui_backend window/imgui_compat window/key_names window/layer window/sdl
         window/session window/window)

surefoot_layer(apps/games
  USES viewer
  SHARED bundled_games burrow_game jungle)

surefoot_layer(apps/editor
  USES base io level viewer
  SHARED screen/editor)

surefoot_layer(apps/cli
  USES base io level game checker viewer games editor)

surefoot_enforce_layers()
