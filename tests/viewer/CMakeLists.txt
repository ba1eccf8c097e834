add_subdirectory(scene)
add_subdirectory(gameplay)
add_subdirectory(render)
add_subdirectory(window)
