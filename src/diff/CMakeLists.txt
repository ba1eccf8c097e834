surefoot_public_library(files diff *.cpp)
target_link_libraries(surefoot_diff PUBLIC surefoot::core PRIVATE surefoot::trace surefoot::io)
