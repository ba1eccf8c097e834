# The stage, the games and the modes need no graphics package. The renderer and the window do.
add_subdirectory(stage)
add_subdirectory(games)
add_subdirectory(modes)
add_subdirectory(render)
add_subdirectory(window)
