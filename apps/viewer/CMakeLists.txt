# The scene and the gameplay need no graphics package. The renderer and the window do.
add_subdirectory(scene)
add_subdirectory(gameplay)
add_subdirectory(render)
add_subdirectory(window)
