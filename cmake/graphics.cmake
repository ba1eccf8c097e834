# Sets `has_renderer` and `has_window`. Each library is tried in a small program first, and a part whose library is
# missing or unusable is left out, so that the commands that draw nothing still build and start.

# Says what was left out and why. The scripts hide CMake's output, and show this.
set(left_out_file ${PROJECT_BINARY_DIR}/graphics-left-out.txt)
file(REMOVE ${left_out_file})

function(surefoot_leave_out part cause)
  message(WARNING "Leaving out ${part}: ${cause}.")
  file(APPEND ${left_out_file} "Leaving out ${part}: ${cause}.\n")
endfunction()

# surefoot_probe(RESULT NAME [SOURCES ...] [HEADERS ...] [LIBRARIES ...]) builds probes/NAME.cpp, and runs it unless it is
# for another machine. RESULT is empty if all went well, and otherwise says where the output is.
function(surefoot_probe result name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;HEADERS;LIBRARIES")
  set(program ${PROJECT_BINARY_DIR}/probes/${name})
  try_compile(SUREFOOT_PROBE_BUILT ${PROJECT_BINARY_DIR}/probes
    SOURCES ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/probes/${name}.cpp ${arg_SOURCES}
    CMAKE_FLAGS "-DINCLUDE_DIRECTORIES=${arg_HEADERS}" LINK_LIBRARIES ${arg_LIBRARIES}
    CXX_STANDARD 20 OUTPUT_VARIABLE log COPY_FILE ${program})
  set(status 0)
  if(SUREFOOT_PROBE_BUILT AND NOT CMAKE_CROSSCOMPILING)
    execute_process(COMMAND ${program} RESULT_VARIABLE status OUTPUT_VARIABLE log ERROR_VARIABLE log)
  endif()
  set(${result} "" PARENT_SCOPE)
  if(NOT SUREFOOT_PROBE_BUILT OR NOT status STREQUAL "0")
    file(WRITE ${program}.log "${log}")
    set(${result} "failed in a test program, whose output is in ${program}.log" PARENT_SCOPE)
  endif()
endfunction()

function(surefoot_find_renderer_libraries found)
  set(part "the renderer, the window and the editor")
  find_package(PkgConfig QUIET)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(SUREFOOT_GRAPHICS QUIET IMPORTED_TARGET GLOBAL epoxy egl stb)
  endif()
  if(NOT SUREFOOT_GRAPHICS_FOUND)
    surefoot_leave_out(${part} "pkg-config, epoxy, EGL or stb was not found")
    return()
  endif()
  surefoot_probe(failure renderer LIBRARIES PkgConfig::SUREFOOT_GRAPHICS)
  if(failure)
    surefoot_leave_out(${part} "epoxy, EGL or stb ${failure}")
    return()
  endif()
  set(${found} ON PARENT_SCOPE)
endfunction()

function(surefoot_find_window_libraries found)
  set(part "the window and the editor")
  find_path(SUREFOOT_SDL_HEADERS SDL_gamecontroller.h PATH_SUFFIXES SDL2)
  find_path(SUREFOOT_IMGUI_HEADERS imgui.h PATH_SUFFIXES imgui)
  find_library(SUREFOOT_IMGUI_LIBRARY imgui)
  if(NOT SUREFOOT_SDL_HEADERS)
    surefoot_leave_out(${part} "SDL2 was not found")
    return()
  endif()
  if(NOT SUREFOOT_IMGUI_HEADERS OR NOT SUREFOOT_IMGUI_LIBRARY)
    surefoot_leave_out(${part} "Dear ImGui was not found")
    return()
  endif()

  surefoot_header_version(sdl FILES ${SUREFOOT_SDL_HEADERS}/SDL_version.h
                          MACROS SDL_MAJOR_VERSION SDL_MINOR_VERSION SDL_PATCHLEVEL)
  if(sdl VERSION_LESS 2.0.14)
    surefoot_leave_out(${part} "SDL 2.0.14 or later is needed, and ${SUREFOOT_SDL_HEADERS} has ${sdl}")
    return()
  endif()
  # Each minor version of Dear ImGui removes or changes functions, so a later one cannot be expected to compile.
  surefoot_header_version(imgui FILES ${SUREFOOT_IMGUI_HEADERS}/imgui.h MACROS IMGUI_VERSION)
  if(imgui VERSION_LESS 1.86 OR imgui VERSION_GREATER_EQUAL 1.93)
    surefoot_leave_out(${part} "Dear ImGui 1.86 to 1.92 is needed, and ${SUREFOOT_IMGUI_HEADERS} has ${imgui}")
    return()
  endif()

  surefoot_probe(failure window
    SOURCES ${PROJECT_SOURCE_DIR}/apps/viewer/window/imgui_compat.cpp
    HEADERS ${PROJECT_SOURCE_DIR}/apps ${SUREFOOT_IMGUI_HEADERS} ${SUREFOOT_SDL_HEADERS}
    LIBRARIES ${SUREFOOT_IMGUI_LIBRARY} PkgConfig::SUREFOOT_GRAPHICS)
  if(failure)
    surefoot_leave_out(${part} "Dear ImGui ${imgui} or SDL ${sdl} ${failure}")
    return()
  endif()
  set(${found} ON PARENT_SCOPE)
endfunction()

set(has_renderer OFF)
set(has_window OFF)
if(SUREFOOT_BUILD_APPS AND SUREFOOT_BUILD_FILES AND SUREFOOT_BUILD_GRAPHICS)
  surefoot_find_renderer_libraries(has_renderer)
endif()
if(has_renderer)
  surefoot_find_window_libraries(has_window)
endif()
if(has_window AND SUREFOOT_BUILD_TESTS)
  # It is never built. It gives clang-tidy and editors the flags of the probes.
  add_library(surefoot_graphics_probes OBJECT EXCLUDE_FROM_ALL
    ${CMAKE_CURRENT_LIST_DIR}/probes/renderer.cpp ${CMAKE_CURRENT_LIST_DIR}/probes/window.cpp)
  surefoot_configure(surefoot_graphics_probes)
  set_target_properties(surefoot_graphics_probes PROPERTIES UNITY_BUILD OFF)
  target_include_directories(surefoot_graphics_probes SYSTEM PRIVATE ${SUREFOOT_IMGUI_HEADERS} ${SUREFOOT_SDL_HEADERS})
  target_link_libraries(surefoot_graphics_probes PRIVATE PkgConfig::SUREFOOT_GRAPHICS)
endif()
