if(NOT has_window)
  return()
endif()

surefoot_library(window *.cpp)
target_include_directories(surefoot_window SYSTEM PUBLIC ${SUREFOOT_SDL_HEADERS} PRIVATE ${SUREFOOT_IMGUI_HEADERS})
target_link_libraries(surefoot_window
  PUBLIC surefoot::gameplay surefoot::render
  PRIVATE surefoot::io ${SUREFOOT_IMGUI_LIBRARY} PkgConfig::SUREFOOT_GRAPHICS ${CMAKE_DL_LIBS})
