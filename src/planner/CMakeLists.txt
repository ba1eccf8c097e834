find_package(Threads REQUIRED)

surefoot_public_library(files route *.cpp)
target_link_libraries(surefoot_route PUBLIC surefoot::trace PRIVATE surefoot::io Threads::Threads)
