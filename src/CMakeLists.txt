find_package(hwy CONFIG REQUIRED)

surefoot_library(core)
target_link_libraries(surefoot_core PRIVATE hwy::hwy)
target_compile_options(surefoot_core PRIVATE -fno-exceptions)
target_sources(surefoot_core PRIVATE
  math/result.cpp
  math/transform.cpp
  math/trigonometry.cpp)

if(SUREFOOT_BUILD_FILES)
  add_subdirectory(io)
endif()
