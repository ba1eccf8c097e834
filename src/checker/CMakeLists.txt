surefoot_public_library(files check *.cpp rules/*.cpp)
target_link_libraries(surefoot_check PUBLIC surefoot::route PRIVATE surefoot::io surefoot::model)

if(SUREFOOT_BUILD_APPS)
  add_subdirectory(report)
endif()
