surefoot_public_library(files trace *.cpp)
target_link_libraries(surefoot_trace PUBLIC surefoot::play PRIVATE surefoot::io)
