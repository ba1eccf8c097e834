surefoot_public_library(files replay *.cpp)
target_link_libraries(surefoot_replay PUBLIC surefoot::trace PRIVATE surefoot::io surefoot::model)
