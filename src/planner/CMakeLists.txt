find_package(Threads REQUIRED)

surefoot_public_library(files route */*.cpp)
target_sources(surefoot_route PRIVATE $<TARGET_OBJECTS:surefoot_navigation>)
target_link_libraries(surefoot_route PUBLIC surefoot::trace PRIVATE surefoot::io Threads::Threads)
