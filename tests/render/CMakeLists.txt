if(NOT TARGET surefoot::render)
  return()
endif()

surefoot_test(render SOURCES renderer_test.cpp LIBRARIES surefoot::render surefoot::io PkgConfig::SUREFOOT_GRAPHICS)
