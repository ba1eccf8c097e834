if(NOT has_renderer)
  return()
endif()

# Each shader becomes a string, so that the program needs no files beside it.
set(shader_texts "")
foreach(name common light line sky surface)
  set(file ${CMAKE_CURRENT_SOURCE_DIR}/shaders/${name}.glsl)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  string(APPEND shader_texts "inline constexpr const char* ${name}_glsl = R\"glsl(${text})glsl\";\n")
endforeach()
file(CONFIGURE OUTPUT shader_texts.inc CONTENT "@shader_texts@" @ONLY)

surefoot_library(render *.cpp)
target_include_directories(surefoot_render PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(surefoot_render PUBLIC surefoot::core PRIVATE surefoot::io PkgConfig::SUREFOOT_GRAPHICS)
