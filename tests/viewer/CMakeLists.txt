add_subdirectory(scene)
add_subdirectory(modes)
add_subdirectory(render)
add_subdirectory(window)
