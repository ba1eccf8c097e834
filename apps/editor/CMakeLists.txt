find_package(Threads REQUIRED)

# Only the panels, and the screen that holds them, need a graphics package.
add_subdirectory(model)
add_subdirectory(properties)
add_subdirectory(assets)
add_subdirectory(scene)
add_subdirectory(tools)
add_subdirectory(problems)
if(TARGET surefoot_window)
  add_subdirectory(panels)
  add_subdirectory(screen)
endif()
