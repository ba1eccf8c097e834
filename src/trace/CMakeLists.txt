surefoot_public_library(files trace cells.cpp csv.cpp inputs.cpp read_inputs.cpp trace.cpp)
target_link_libraries(surefoot_trace PUBLIC surefoot::play PRIVATE surefoot::io)
