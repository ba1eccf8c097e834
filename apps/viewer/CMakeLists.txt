# The scene and the modes need no graphics package. The renderer and the window do.
add_subdirectory(scene)
add_subdirectory(modes)
add_subdirectory(render)
add_subdirectory(window)
