if(NOT TARGET surefoot_render)
  return()
endif()
find_path(SUREFOOT_SDL_HEADERS SDL_gamecontroller.h PATH_SUFFIXES SDL2)
find_path(SUREFOOT_IMGUI_HEADERS imgui.h PATH_SUFFIXES imgui)
find_library(SUREFOOT_IMGUI_LIBRARY imgui)
if(NOT (SUREFOOT_SDL_HEADERS AND SUREFOOT_IMGUI_HEADERS AND SUREFOOT_IMGUI_LIBRARY))
  message(STATUS "SDL2 or Dear ImGui was not found, so surefoot play will have no window")
  return()
endif()

surefoot_library(window
  devices.cpp
  display.cpp
  hud.cpp
  imgui_backend.cpp
  menus.cpp
  paint.cpp
  saving.cpp
  sdl.cpp
  session.cpp
  window.cpp)
target_include_directories(surefoot_window SYSTEM PUBLIC ${SUREFOOT_SDL_HEADERS} PRIVATE ${SUREFOOT_IMGUI_HEADERS})
target_link_libraries(surefoot_window
  PUBLIC surefoot::modes surefoot::render
  PRIVATE surefoot::io ${SUREFOOT_IMGUI_LIBRARY} PkgConfig::SUREFOOT_GRAPHICS ${CMAKE_DL_LIBS})
