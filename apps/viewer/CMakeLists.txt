# scene/ and gameplay/ need no graphics package. render/ and window/ do.
add_subdirectory(scene)
add_subdirectory(gameplay)
add_subdirectory(render)
add_subdirectory(window)
