surefoot_public_library(core core)
target_link_libraries(surefoot_core PRIVATE ${highway})
target_compile_options(surefoot_core PRIVATE -fno-exceptions)
# Packing two parts of a Vec3 into one register stalls the loads that follow separate stores.
target_compile_options(surefoot_core PRIVATE -fno-tree-slp-vectorize)
# The kernels keep vectors in structs, which the instruction sets without a fixed width do not allow. SSSE3 and
# AVX3_DL would add only build time. The scalar target is built too, as the reference that the others must match.
set(SUREFOOT_KERNELS_LEFT_OUT "" CACHE STRING "More of Highway's targets to do without, such as HWY_SSE4;HWY_AVX3")
set(left_out HWY_SVE HWY_SVE2 HWY_SVE_256 HWY_SVE2_128 HWY_RVV HWY_SSSE3 HWY_AVX3_DL ${SUREFOOT_KERNELS_LEFT_OUT})
if(highway_version VERSION_GREATER_EQUAL 1.0.4)
  # So would SSE2, and the later extensions of AVX3, which have all the bits below its own.
  list(APPEND left_out HWY_SSE2 "(HWY_AVX3-1)")
endif()
list(JOIN left_out | left_out)
target_compile_definitions(surefoot_core PRIVATE "HWY_DISABLED_TARGETS=(${left_out})" HWY_COMPILE_ALL_ATTAINABLE)
target_sources(surefoot_core PRIVATE
  camera/boom.cpp
  camera/camera.cpp
  camera/drawn_world.cpp
  camera/easing.cpp
  camera/look_ahead.cpp
  camera/room.cpp
  camera/settings.cpp
  character/body.cpp
  character/character.cpp
  character/climb.cpp
  character/crushers.cpp
  character/facing.cpp
  character/fly.cpp
  character/grounding.cpp
  character/ideal_path.cpp
  character/journal.cpp
  character/momentum.cpp
  character/motion.cpp
  character/overlap.cpp
  character/path_solver.cpp
  character/planes.cpp
  character/repose.cpp
  character/ride.cpp
  character/settings.cpp
  character/state.cpp
  character/steering.cpp
  character/support.cpp
  character/surroundings.cpp
  character/tick.cpp
  character/walk.cpp
  clock/clock.cpp
  crowd/capsule.cpp
  crowd/crowd.cpp
  crowd/member.cpp
  crowd/paths.cpp
  crowd/rides.cpp
  crowd/traffic.cpp
  geometry/boxes.cpp
  geometry/capsule_query.cpp
  geometry/kernels.cpp
  geometry/rays.cpp
  geometry/shapes.cpp
  math/result.cpp
  math/transform.cpp
  math/trigonometry.cpp
  probes/body.cpp
  probes/fan.cpp
  probes/fly.cpp
  probes/gait.cpp
  probes/ground.cpp
  probes/hull.cpp
  probes/measures.cpp
  probes/mover.cpp
  probes/reach.cpp
  probes/ride.cpp
  probes/space.cpp
  probes/walk.cpp
  sensors/arc_gauge.cpp
  sensors/box_gauge.cpp
  sensors/encounter.cpp
  sensors/form.cpp
  sensors/itinerary.cpp
  sensors/memory.cpp
  sensors/passes.cpp
  sensors/relative_move.cpp
  sensors/sensors.cpp
  sensors/solid_gauge.cpp
  sensors/sweep.cpp
  sensors/visits.cpp
  world/collider.cpp
  world/mesh.cpp
  world/mesh_data.cpp
  world/object_tree.cpp
  world/pour.cpp
  world/ray_queries.cpp
  world/rigid_motion.cpp
  world/selection.cpp
  world/set_shape.cpp
  world/shape_queries.cpp
  world/sweep_queries.cpp
  world/terrain.cpp
  world/terrain_bases.cpp
  world/terrain_data.cpp
  world/terrain_strokes.cpp
  world/tick_log.cpp
  world/tree.cpp
  world/tree_build.cpp
  world/world.cpp)

# A step is many small functions in several files. They are compiled as one, so that they can be inlined.
if(CMAKE_BUILD_TYPE MATCHES "Rel|Distribution" AND NOT SUREFOOT_UNITY)
  get_target_property(step_sources surefoot_core SOURCES)
  list(FILTER step_sources INCLUDE REGEX "^character/|^crowd/|^math/transform")
  set_source_files_properties(${step_sources} PROPERTIES UNITY_GROUP step)
  set_target_properties(surefoot_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC otherwise stops inlining long before it stops paying.
    target_compile_options(surefoot_core PRIVATE --param=large-function-growth=1000 --param=inline-unit-growth=400
      --param=large-stack-frame-growth=10000 --param=max-inline-insns-auto=150)
    # The string instructions are slow to start, and the structs that a step clears and copies are small.
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
      target_compile_options(surefoot_core PRIVATE -mstringop-strategy=libcall)
    endif()
  endif()
endif()

if(SUREFOOT_BUILD_FILES)
  add_subdirectory(io)
  add_subdirectory(model)
  add_subdirectory(level)
  add_subdirectory(play)
  add_subdirectory(trace)
  # Unless they are to be installed, these are built only if something links them.
  set(on_demand EXCLUDE_FROM_ALL)
  if(SUREFOOT_INSTALL)
    set(on_demand "")
  endif()
  foreach(part diff replay route check)
    add_subdirectory(${part} ${on_demand})
  endforeach()
endif()
