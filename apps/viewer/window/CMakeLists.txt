if(NOT has_window)
  return()
endif()

# Debian's Dear ImGui is a static library that calls stb, so it must come before that on the link line.
add_library(surefoot_imgui UNKNOWN IMPORTED GLOBAL)
set_target_properties(surefoot_imgui PROPERTIES
  IMPORTED_LOCATION ${SUREFOOT_IMGUI_LIBRARY} INTERFACE_LINK_LIBRARIES PkgConfig::SUREFOOT_GRAPHICS)

surefoot_library(window *.cpp)
target_include_directories(surefoot_window SYSTEM PUBLIC ${SUREFOOT_SDL_HEADERS} PRIVATE ${SUREFOOT_IMGUI_HEADERS})
target_link_libraries(surefoot_window
  PUBLIC surefoot::gameplay surefoot::render
  PRIVATE surefoot::io surefoot_imgui PkgConfig::SUREFOOT_GRAPHICS ${CMAKE_DL_LIBS})
