surefoot_public_library(files level *.cpp)
target_link_libraries(surefoot_level PUBLIC surefoot::core PRIVATE surefoot::io surefoot::model)
