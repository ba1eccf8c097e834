surefoot_public_library(files play *.cpp spawn/*.cpp)
target_link_libraries(surefoot_play PUBLIC surefoot::level)

add_subdirectory(trace)
add_subdirectory(recording ${on_demand})
