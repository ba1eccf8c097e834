# surefoot::c is one shared library that exports the C API alone. surefoot::c_static is the same code as an archive.
surefoot_library(c_static
  src/arguments.cpp
  src/cameras.cpp
  src/characters.cpp
  src/failure.cpp
  src/games.cpp
  src/handles.cpp
  src/levels.cpp
  src/meshes.cpp
  src/queries.cpp
  src/sensors.cpp
  src/settings.cpp
  src/snapshots.cpp
  src/values.cpp
  src/watchers.cpp
  src/worlds.cpp)
target_link_libraries(surefoot_c_static PRIVATE surefoot::play surefoot::model)
target_include_directories(surefoot_c_static PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_definitions(surefoot_c_static PRIVATE SUREFOOT_BUILDING_C_API SUREFOOT_VERSION="${PROJECT_VERSION}")
set_target_properties(surefoot_c_static PROPERTIES
  OUTPUT_NAME surefoot_c CXX_VISIBILITY_PRESET hidden INTERFACE_COMPILE_FEATURES "")
surefoot_export(files c_static)

if(NOT EMSCRIPTEN)
  add_library(surefoot_c SHARED $<TARGET_OBJECTS:surefoot_c_static>)
  add_library(surefoot::c ALIAS surefoot_c)
  add_dependencies(surefoot_c surefoot_c_static)
  target_link_libraries(surefoot_c PRIVATE surefoot::play surefoot::model)
  target_include_directories(surefoot_c INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  # Functions are only ever added, so a program never needs linking again.
  set_target_properties(surefoot_c PROPERTIES LINKER_LANGUAGE CXX VERSION ${PROJECT_VERSION} SOVERSION 0)
  if(APPLE)
    target_link_options(surefoot_c PRIVATE LINKER:-exported_symbol,_surefoot_*)
  elseif(NOT WIN32)
    file(CONFIGURE OUTPUT exports.map CONTENT "{ global: surefoot_*; local: *; };\n")
    target_link_options(surefoot_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map)
  endif()
  surefoot_export(c c)
endif()
