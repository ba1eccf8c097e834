if(NOT TARGET surefoot::render)
  return()
endif()

surefoot_test(render surefoot::render surefoot::io PkgConfig::SUREFOOT_GRAPHICS)
